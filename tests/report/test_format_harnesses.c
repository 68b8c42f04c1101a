/* The readers' cases that a fixture cannot show: names, parameters, and input that is wrong. */
#include "tests/support/reading.h"

/* "FAMILY | GROUP | key=value ..." of the benchmark `name` in a fixture. */
static void assert_parts(const char *fixture, const char *name, const char *expected)
{
    g_autofree char *path = g_build_filename("tests/fixtures/formats", fixture, NULL);
    g_autofree char *text = source_file_read(path);
    g_autoptr(ResultSet) results = reading_results(text, NULL);
    const Result *result = NULL;
    for (unsigned i = 0; i < results->results->len && !result; i++)
        if (strcmp(((const Result *)results->results->pdata[i])->name, name) == 0)
            result = results->results->pdata[i];
    require(result);
    g_autoptr(GString) parts = g_string_new(NULL);
    g_string_printf(parts, "%s | %s |", result->family, result->group ? result->group : "-");
    for (unsigned i = 0; i < params_count(result->params); i++)
        g_string_append_printf(parts, " %s=%s", params_at(result->params, i)->key, params_at(result->params, i)->value);
    assert_string_equal(parts->str, expected);
}

TEST(names_come_apart_into_family_group_and_parameters)
{
    assert_parts("gbench/repetitions.json", "BM_sum/n:8", "BM_sum | - | n=8");
    assert_parts("gbench/repetitions.csv", "BM_pair<int,long long>/2/3", "BM_pair<int,long long> | - | arg=2 arg2=3");
    assert_parts("go/cpu-list.txt", "example.org/shop/codec.BenchmarkEncode/size=8-2",
                 "example.org/shop/codec.BenchmarkEncode | example.org/shop/codec | size=8 procs=2");
    assert_parts("hyperfine/parameters.json", "seq 2", "seq {n} | seq | n=2");
    assert_parts("cargo/libtest-and-criterion.txt", "hashing::sum/512", "hashing::sum | hashing::sum | arg=512");
    assert_parts("pytest/parameters.json", "test_text.py::test_join[10]",
                 "test_text.py::test_join | test_text.py | size=10");
    assert_parts("pytest/parameters.json", "test_text.py::TestCase::test_convert[upper]",
                 "test_text.py::TestCase::test_convert | test_text.py::TestCase | id=upper");
    assert_parts("nvbench/axes.json", "scan/Device=0/T=unsigned int/Elements=2^20",
                 "scan | scan | Device=0 T=unsigned int Elements=2^20");
    assert_parts("primbench/results.json", "reduce/type: pair<int, int>, block: 256",
                 "reduce | reduce | type=pair<int, int> block=256");
    assert_parts("benchdnn/matmul.txt", "--matmul --dt=f32 64x64:64x64", "matmul | matmul | dt=f32 arg=64x64:64x64");
    assert_parts("compute-benchmarks/labels.csv", "Copy(api=l0 size=1MB)", "Copy | Copy | api=l0 size=1MB");
}

TEST(a_gbench_skip_is_not_a_time_of_zero)
{
    assert_reads("{\"benchmarks\": [{\"name\": \"BM_a\", \"run_type\": \"iteration\", \"skipped\": true,"
                 " \"skip_message\": \"no GPU\", \"real_time\": 0, \"cpu_time\": 0, \"time_unit\": \"ns\"}]}",
                 NULL, "BM_a: skipped (no GPU)\n");
    assert_reads("name,iterations,real_time,cpu_time,time_unit,error_occurred,error_message\n"
                 "\"BM_a\",,,,,false,\"no GPU\"\n",
                 NULL, "BM_a: skipped (no GPU)\n");
    assert_reads("Benchmark   Time   CPU   Iterations\nBM_a    SKIPPED: 'no GPU'\n", NULL, "BM_a: skipped (no GPU)\n");
}

TEST(a_gbench_benchmark_may_be_named_like_an_aggregate)
{
    assert_reads("name,iterations,real_time,cpu_time,time_unit\nBM_f,9,1,,ns\nBM_f_median,9,2,,ns\nBM_g_mean,9,3,,ns\n",
                 NULL, "BM_f = 1 ns\nBM_f_median = 2 ns\nBM_g_mean = 3 ns\n");
}

TEST(gbench_aggregates_add_nothing_in_any_order)
{
    assert_reads("{\"benchmarks\": ["
                 "{\"name\": \"a_mean\", \"run_type\": \"aggregate\", \"aggregate_name\": \"mean\", \"real_time\": 9},"
                 "{\"name\": \"a\", \"run_type\": \"iteration\", \"real_time\": 2, \"time_unit\": \"us\"}]}",
                 NULL, "a = 2000 ns\n");
}

TEST(two_gbench_programs_with_one_name_are_not_pooled)
{
    assert_reading_has(
        "{\"context\": {\"executable\": \"./x\"}, \"benchmarks\": [{\"name\": \"a\", \"real_time\": 1}]}\n"
        "{\"context\": {\"executable\": \"./y\"}, \"benchmarks\": [{\"name\": \"a\", \"real_time\": 5}]}",
        NULL, "a = 1 ns\na #2 = 5 ns\nwarning: ");
}

TEST(go_names_are_the_same_on_any_number_of_cores)
{
    static const char expected[] = "p.BenchmarkA = 5 ns\np.BenchmarkB/size-10 = 6 ns\n";
    assert_reads("pkg: p\nBenchmarkA \t9\t5 ns/op\nBenchmarkB/size-10 \t9\t6 ns/op\n", NULL, expected);
    assert_reads("pkg: p\nBenchmarkA-64 \t9\t5 ns/op\nBenchmarkB/size-10-64 \t9\t6 ns/op\n", NULL, expected);
}

TEST(go_benchmarks_of_one_name_keep_their_packages)
{
    assert_reads("pkg: a\nBenchmarkX-2 \t9\t5 ns/op\npkg: b\nBenchmarkX-2 \t9\t7 ns/op\n", NULL,
                 "a.BenchmarkX = 5 ns\nb.BenchmarkX = 7 ns\n");
}

TEST(numbers_that_a_go_benchmark_prints_are_not_its_result)
{
    assert_reads("BenchmarkX-2 \tloaded 3 4 shards\n10 20 rows\nno newline     900\t 5 ns/op\n", NULL,
                 "BenchmarkX = 5 ns\n");
}

TEST(cargo_benchmarks_of_one_name_keep_their_targets)
{
    assert_reads(
        "  Running benches/a.rs (target/release/deps/a-0123456789abcdef)\ntest f ... bench:  1,500 ns/iter (+/- 0)\n"
        "  Running benches/b.rs (target/release/deps/b-0123456789abcdef)\ntest f ... bench:  7 ns/iter (+/- 0)\n",
        NULL, "a::f = 1500 ns\nb::f = 7 ns\n");
}

TEST(each_criterion_figure_has_its_own_unit)
{
    assert_reads("f    time:   [900.00 ns 1.0000 µs 1.1000 µs]\n", NULL, "f = 1000 ns ±10%\n");
}

TEST(a_benchmarkjs_failure_is_found_after_trimming)
{
    assert_reads("Suite:\na x 1,000 ops/sec ±1.00% (1 run sampled)\nb:\nFastest is a\n", NULL,
                 "a = 1000 ops/sec ±1% higher\nb: failed (it threw an error)\n");
}

TEST(a_benchmarkjs_result_is_never_taken_for_a_title)
{
    assert_reads("a\u00a0x\u00a01,000\u00a0ops/sec ±1.00% (1 run sampled)\n", NULL, "a = 1000 ops/sec ±1% higher\n");
    assert_reading_has("a x 5 ops/sec ±1.00% (1 run sampled)\nb x many ops/sec ±1.00% (1 run sampled)\n", NULL,
                       "line 2: this result is cut off or mixed");
}

TEST(checkouts_and_temporary_folders_stay_out_of_names)
{
    assert_reads(
        "[{\"name\": \"/w/head/bin/x -C /w/head /w/head-old /tmp/tmp.a1B2c3D4e5/in /tmp/data\", \"value\": 1}]",
        &(ReadSettings){ .root = "/w/head" }, "bin/x -C . /w/head-old $TMP/in /tmp/data = 1\n");
}

TEST(two_temporary_folders_do_not_pool_their_benchmarks)
{
    assert_reading_has(
        "[{\"name\": \"/tmp/tmp.aaaaaaaaaa/x\", \"value\": 1}, {\"name\": \"/tmp/tmp.bbbbbbbbbb/x\", \"value\": 5}]",
        NULL, "$TMP/x = 1\n$TMP/x #2 = 5\n");
}

TEST(output_that_is_cut_off_names_its_line)
{
    assert_reads("{\n \"context\": {\n  \"date\": \"20", NULL, "error: input: line 3, column 12: the JSON is cut off");
    assert_reading_has("{\"benchmarks\": [\n{\"name\": \"a\", \"real_time\": 1},\n", NULL,
                       "line 3, column 1: the JSON is cut off");
    assert_reading_has("BenchmarkA-2 \t9\t5 ns/op\nBenchmarkB-2 \t9\t5", NULL,
                       "line 2: the result of 'BenchmarkB-2' is cut off");
    assert_reading_has("test a ... bench: 5 ns/iter (+/- 1)\ntest b ... bench: 1,2", NULL,
                       "line 2: this result is cut off");
    assert_reading_has("a  time:   [1 ns 2 ns 3 ns]\nb  time:   [1 ns 2", NULL, "line 2: this result is cut off");
    assert_reading_has("a x 5 ops/sec ±1% (5 runs sampled)\nb x 1,2", NULL, "line 2: this result is cut off");
    assert_reading_has("SUCCESS: a : 1.0ms +/- 1.0% on luau\nSUCCESS: b : 1", NULL, "line 2: this result is cut off");
    assert_reading_has("Output template: perf,%prb%,%0time%\nperf,a,1\nperf,b", NULL, "line 3: this result is cut off");
    assert_reading_has("<Catch2TestRun>\n<TestCase name=\"a\">\n", NULL, "line 2: the XML is cut off");
    assert_reading_has("Benchmark   Time   CPU   Iterations\nBM_a   12.5 ns   1", NULL,
                       "line 2: this result is cut off");
}

TEST(printing_into_json_is_an_error_with_its_line)
{
    assert_reads("{\"benchmarks\": [\n{\"name\": \"a\", \"real_time\": 1}\nhello\n]}", NULL,
                 "error: input: line 3, column 1: not valid JSON");
}

TEST(a_missing_closing_mark_splits_no_character)
{
    assert_reads("Output template: perf,%é,%0time%\nperf,a,1\n", NULL, "--é=a = 1000000 ns\n");
    g_autoptr(ResultSet) results = reading_results("TestCase,Median,StdDev,Type\nT(a=é,1,1%,[CPU],[us]\n", NULL);
    g_autofree char *written = format_write_json(results);
    assert_true(g_utf8_validate(written, -1, NULL));
}

TEST(nothing_to_read_is_an_error)
{
    assert_reads(" \n", NULL, "error: input: it is empty");
    assert_reading_has("[]", NULL, "no benchmark was found in any known format");
    assert_reading_has("PASS\nok  \tp\t0.1s\n", &(ReadSettings){ .format = "go" },
                       "the format 'go' reads the output of go test");
    assert_reading_has("x", &(ReadSettings){ .format = "gbnech" }, "unknown format 'gbnech'; did you mean 'gbench'?");
    assert_reading_has("x", &(ReadSettings){ .format = FORMAT_COMMAND }, "times a command, and reads no file");
}

TEST(a_wrong_json_entry_names_its_line_and_field)
{
    static const char *const cases[][2] = {
        { "{\"name\": \"b\"}", "line 2: 'b' has no 'value' or 'samples'" },
        { "{\"value\": 1}", "line 2: a benchmark needs the string 'name'" },
        { "{\"name\": \"b\", \"value\": \"3 ms\"}", "line 2: '3 ms' is not a number; give its unit as 'unit'" },
        { "{\"name\": \"b\", \"value\": \"1,234\"}", "line 2: '1,234' is ambiguous" },
        { "{\"name\": \"b\", \"value\": [1]}", "line 2: 'value' must be a number" },
        { "{\"name\": \"b\", \"value\": 1, \"better\": \"hihger\"}",
          "unknown better 'hihger'; did you mean 'higher'?" },
        { "{\"name\": \"b\", \"value\": 1, \"params\": [1]}", "line 2: 'params' must be an object" },
        { "{\"name\": \"a\", \"value\": 1, \"unit\": \"MB\"}", "line 2: 'a' is given in both 'ns' and 'MB'" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdup_printf("[{\"name\": \"a\", \"value\": 1, \"unit\": \"s\"},\n%s]", cases[i][0]);
        assert_reading_has(text, NULL, cases[i][1]);
    }
    assert_reading_has("[{\"value\": 1},\n{\"name\": \"a\", \"value\": 1}]", NULL,
                       "line 1: a benchmark needs the member 'name'");
}

TEST(several_primary_metrics_are_written_under_distinct_names)
{
    g_autoptr(ResultSet) results = reading_results(
        "[{\"name\": \"a\", \"metric\": \"p50\", \"value\": 1}, {\"name\": \"a\", \"metric\": \"p99\", \"value\": 2}]",
        NULL);
    g_autofree char *written = format_write_json(results);
    assert_contains(written, "\"name\":\"a [p99]\"");
    assert_reads(written, NULL, "a [p50] = 1\na [p99] = 2\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_come_apart_into_family_group_and_parameters),
        cmocka_unit_test(a_gbench_skip_is_not_a_time_of_zero),
        cmocka_unit_test(a_gbench_benchmark_may_be_named_like_an_aggregate),
        cmocka_unit_test(gbench_aggregates_add_nothing_in_any_order),
        cmocka_unit_test(two_gbench_programs_with_one_name_are_not_pooled),
        cmocka_unit_test(go_names_are_the_same_on_any_number_of_cores),
        cmocka_unit_test(go_benchmarks_of_one_name_keep_their_packages),
        cmocka_unit_test(numbers_that_a_go_benchmark_prints_are_not_its_result),
        cmocka_unit_test(cargo_benchmarks_of_one_name_keep_their_targets),
        cmocka_unit_test(each_criterion_figure_has_its_own_unit),
        cmocka_unit_test(a_benchmarkjs_failure_is_found_after_trimming),
        cmocka_unit_test(a_benchmarkjs_result_is_never_taken_for_a_title),
        cmocka_unit_test(checkouts_and_temporary_folders_stay_out_of_names),
        cmocka_unit_test(two_temporary_folders_do_not_pool_their_benchmarks),
        cmocka_unit_test(output_that_is_cut_off_names_its_line),
        cmocka_unit_test(printing_into_json_is_an_error_with_its_line),
        cmocka_unit_test(a_missing_closing_mark_splits_no_character),
        cmocka_unit_test(nothing_to_read_is_an_error),
        cmocka_unit_test(a_wrong_json_entry_names_its_line_and_field),
        cmocka_unit_test(several_primary_metrics_are_written_under_distinct_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
