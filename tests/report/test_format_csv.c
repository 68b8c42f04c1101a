#include "tests/support/reading.h"

#define LIST(...) ((char **)(const char *[]){ __VA_ARGS__, NULL })
#define WITH_COLUMNS(...) (&(ReadSettings){ .columns = &(Columns){ __VA_ARGS__ } })

TEST(separators_headings_and_titles_change_nothing)
{
    static const char *const texts[] = {
        "name,value,unit\na,1250.5,us\nb,2,ms\n",
        "Results, May\n\nNAME ; Value ; Unit\n;;\na;1250,5;µs\nb;2;ms\nExported by a spreadsheet\n",
        "unit\tname\tvalue\t\nμs\ta\t1.250,5\t\nms\tb\t2\t",
        "sep=;\n\"name\";\"value\";\"unit\"\n\"a\";\"1 250,5\";\"us\"\nvalue;name\n2 ms;b\n",
        "name,value (us)\na,\"1,250.5\"\nb,\"2,000\"\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        assert_reads(texts[i], NULL, "a = 1250500 ns\nb = 2000000 ns\n");
}

TEST(a_mark_that_could_group_digits_is_never_guessed)
{
    assert_reading_has("name;value\na;1,234\n", NULL, "line 2: '1,234' is ambiguous");
    assert_reading_has("name;value;share\na;1,234;0.5\n", NULL, "line 2: '1,234' is ambiguous");
    assert_reading_has("name;value;share\na;1.234;0,5\n", NULL, "line 2: '1.234' is ambiguous");
    assert_reads("name;value\na;1,234\n", &(ReadSettings){ .decimal = ',' }, "a = 1.234\n");
    assert_reads("name;value\na;1,234\n", &(ReadSettings){ .decimal = '.' }, "a = 1234\n");
    assert_reads("name;value\na;1,234\nb;0,5\nc;1.234\n", NULL, "a = 1.234\nb = 0.5\nc = 1234\n");
    assert_reads("name,value,shape\na,1.234,\"1,2\"\n", NULL, "a = 1.234\n");
}

TEST(a_harness_never_groups_digits)
{
    assert_reads("TestCase;Mean;Median;StdDev;Min;Max;Type\nT(a=1);5,250;5,125;2.50%;5,000;9,000;[CPU];[us]\n", NULL,
                 "T(a=1) = 5125 ns ±2.5%\n");
}

TEST(llama_bench_needs_only_configuration)
{
    Columns columns = {
        .name = LIST("model_type"),
        .params = LIST("n_prompt", "n_gen"),
        .value = (char *)"avg_ts",
        .spread = (char *)"stddev_ts",
    };
    ReadSettings settings = { .columns = &columns, .unit = "tokens/s" };
    assert_reads(
        "load_backend: loaded CPU backend\n"
        "build_commit,cpu_info,model_type,n_prompt,n_gen,test_time,avg_ns,avg_ts,stddev_ts\n"
        "\"0a1b2c3\",\"Some CPU, 8 cores\",\"llama 7B Q4_0\",\"512\",\"0\",\"2025-01-01T00:00:00Z\",\"9\",\"200.000000\",\"4.000000\"\n"
        "\"0a1b2c3\",\"Some CPU, 8 cores\",\"llama 7B Q4_0\",\"0\",\"128\",\"2025-01-01T00:00:09Z\",\"9\",\"20.000000\",\"0.100000\"\n",
        &settings,
        "llama 7B Q4_0/n_prompt=512/n_gen=0 = 200 tokens/s ±2% higher\n"
        "llama 7B Q4_0/n_prompt=0/n_gen=128 = 20 tokens/s ±0.5% higher\n");
}

TEST(statuses_keep_their_reasons)
{
    assert_reads(
        "suite,case,time_ms,outcome,why\ns,a,2,PASS,\ns,b,0,Skip,\"no\ndevice\"\ns,c,,FAIL,crash\ns,d,n/a,ok,\n",
        WITH_COLUMNS(.name = LIST("suite", "case"), .value = (char *)"time_ms", .status = (char *)"outcome",
                     .reason = (char *)"why"),
        "s/a = 2000000 ns\ns/b: skipped (no\ndevice)\ns/c: failed (crash)\ns/d: skipped (its value is not a number)\n");
}

TEST(repeats_that_differ_in_an_unnamed_column_are_doubted)
{
    assert_reading_has("name,size,value\na,8,1\na,64,5\n", NULL, "warning: rows of one name that differ in 'size'");
    assert_reads("name,size,value\na,8,1\na,64,5\n", WITH_COLUMNS(.params = LIST("size")),
                 "a/size=8 = 1\na/size=64 = 5\n");
}

TEST(a_missing_column_gets_a_suggestion)
{
    assert_reading_has("name,avg_ts\na,1\n", WITH_COLUMNS(.value = (char *)"avg_st"),
                       "no column 'avg_st'; did you mean 'avg_ts'?");
    assert_reading_has("name,value,size\na,1,2\n", WITH_COLUMNS(.params = LIST("sise")),
                       "no column 'sise'; did you mean 'size'?");
}

TEST(a_wrong_row_names_its_line)
{
    assert_reading_has("name,value\na,1\nb,1,5\n", NULL, "line 3: the row has 3 cells and the header 2");
    assert_reading_has("name,value,unit\na,1,ms\nb,12", NULL, "line 3: the row is cut off after 2 of its 3 cells");
    assert_reading_has("name,unit,value\nb,ms\n", NULL, "line 2: the row is cut off before its 'value'");
    assert_reading_has("name,value\na,1\n\"b,2\nc,3\n", NULL, "line 3: a quoted cell is cut off");
    assert_reading_has("name,value\na,1.2.3\n", NULL, "line 2: '1.2.3' is not a number");
    assert_reading_has("name,value,unit\na,12k,ops/s\n", NULL,
                       "line 2: a figure ends in 'k', which is no form of its unit");
    assert_reading_has("name,value,status\na,1,maybe\n", NULL, "line 2: unknown status 'maybe'");
    assert_reading_has("name,value,Value\na,1,2\n", NULL, "two columns are headed 'value'");
    assert_reading_has("name,value\n", NULL, "line 1: the header has no rows under it");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(separators_headings_and_titles_change_nothing),
        cmocka_unit_test(a_mark_that_could_group_digits_is_never_guessed),
        cmocka_unit_test(a_harness_never_groups_digits),
        cmocka_unit_test(llama_bench_needs_only_configuration),
        cmocka_unit_test(statuses_keep_their_reasons),
        cmocka_unit_test(repeats_that_differ_in_an_unnamed_column_are_doubted),
        cmocka_unit_test(a_missing_column_gets_a_suggestion),
        cmocka_unit_test(a_wrong_row_names_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
