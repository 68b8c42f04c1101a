/* Input that could be read as something else than it is, and output that is left unread. */
#include "tests/support/reading.h"

#define CRITERION_SUM "sum                     time:   [10.000 ns 10.000 ns 10.000 ns]\n"
#define RUNNING(target) "     Running benches/" target ".rs (target/release/deps/" target "-0123456789abcdef)\n"
#define DIVAN_SORT                                                                                                     \
    "new      fastest       │ slowest       │ median        │ mean          │ samples │ iters\n"             \
    "╰─ sort  1 µs          │ 4 µs          │ 2 µs          │ 3 µs          │ 100     │ 200\n"

TEST(cargo_knows_its_targets_in_any_build_folder)
{
    static const char *const programs[] = {
        "benches/@.rs (target/release/build/shop/0123456789abcdef/out/@-0123456789abcdef)",
        "benches/@.rs (target/release/build/shop/0123456789abcdef/out/@)",
        "benches/@/main.rs (target\\release\\deps\\@-0123456789abcdef.exe)",
        "`/w/target/release/build/shop/0123456789abcdef/out/@-0123456789abcdef --bench`",
        "target/release/deps/@-0123456789abcdef",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(programs); i++) {
        g_autofree char *first = text_with(programs[i], "@", "a-1"), *second = text_with(programs[i], "@", "b");
        g_autofree char *text =
            g_strdup_printf("  Running %s\n" CRITERION_SUM "  Running %s\n" CRITERION_SUM, first, second);
        assert_reads(text, NULL, "a-1::sum = 10 ns\nb::sum = 10 ns\n");
    }
}

TEST(cargo_reads_each_target_with_its_own_harness)
{
    assert_reads(RUNNING("old") CRITERION_SUM RUNNING("new") DIVAN_SORT, NULL,
                 "old::sum = 10 ns\nnew::sort = 2000 ns\n");
    assert_reads(DIVAN_SORT "\n" CRITERION_SUM "test f ... bench:  7 ns/iter (+/- 0)\n", NULL,
                 "new::sort = 2000 ns\nsum = 10 ns\nf = 7 ns\n");
}

TEST(cargo_reads_gungraun_beside_the_others)
{
    static const char counts[] =
        RUNNING("counts") "counts::all::parse small:8\n  Instructions:     1734|N/A   (*********)\n";
    g_autofree char *criterion = g_strconcat(counts, RUNNING("old") CRITERION_SUM, NULL);
    g_autofree char *divan = g_strconcat(RUNNING("new") DIVAN_SORT, counts, NULL);
    g_autofree char *alone = reading_describe(counts, NULL);
    g_autofree char *with_sum = g_strconcat(alone, "old::sum = 10 ns\n", NULL);
    g_autofree char *with_sort = g_strconcat("new::sort = 2000 ns\n", alone, NULL);
    assert_contains(alone, " = 1734");
    assert_reads(criterion, NULL, with_sum);
    assert_reads(divan, &(ReadSettings){ .format = "cargo" }, with_sort);
}

TEST(a_criterion_benchmark_may_have_two_throughputs)
{
    assert_reads(CRITERION_SUM "    thrpt:  [300.00   B/s 300.00   B/s 300.00   B/s]\n"
                               "    thrpt:  [9.0000  elem/s 9.0000  elem/s 9.0000  elem/s]\n",
                 NULL, "sum = 10 ns\nsum [throughput] = 300 B/s higher\nsum [element_throughput] = 9 elem/s higher\n");
}

TEST(a_criterion_name_may_look_like_anything)
{
    static const char *const names[] = { "time:",       "wall time: [fast]", "start time:   [1] x", "thrpt: a",
                                         "error: path", "test a ... b",      "full [50%]" };
    static const char *const layouts[] = {
        "@    time:   [10 ns 10 ns 10 ns]\n",
        "@\n                        time:   [10 ns 10 ns 10 ns]\n",
        "Benchmarking @\nBenchmarking @: Warming up for 5 ms\nBenchmarking @: Analyzing\n@\n    time:   [10 ns 10 ns 10 ns]\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(names) * G_N_ELEMENTS(layouts); i++) {
        const char *name = names[i / G_N_ELEMENTS(layouts)];
        g_autofree char *text = text_with(layouts[i % G_N_ELEMENTS(layouts)], "@", name);
        g_autofree char *expected = g_strconcat(name, " = 10 ns\n", NULL);
        assert_reads(text, NULL, expected);
    }
}

/* `rows` are "NAME,ITERATIONS,TIME", parted by spaces. */
static void assert_gbench_rows(const char *rows, const char *expected)
{
    g_autoptr(GString) csv = g_string_new("name,iterations,real_time,cpu_time,time_unit\n");
    g_autoptr(GString) console = g_string_new("Benchmark   Time   CPU   Iterations\n");
    g_auto(GStrv) each = g_strsplit(rows, " ", -1);
    for (char **row = each; *row; row++) {
        g_auto(GStrv) cells = g_strsplit(*row, ",", -1);
        g_string_append_printf(csv, "%s,%s,ns\n", *row, cells[2]);
        g_string_append_printf(console, "%s   %s ns   %s ns   %s\n", cells[0], cells[2], cells[2], cells[1]);
    }
    const GString *texts[] = { csv, console };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autofree char *read = reading_describe(texts[i]->str, NULL);
        g_autoptr(GRegex) cpu_times = g_regex_new("^.*\\[cpu_time\\].*\n", G_REGEX_MULTILINE, 0, NULL);
        g_autofree char *times = g_regex_replace_literal(cpu_times, read, -1, 0, "", 0, NULL);
        assert_string_equal(times, expected);
    }
}

TEST(gbench_benchmarks_named_like_statistics_are_kept)
{
    assert_gbench_rows("x_mean,90,1 x_median,80,2 x,70,3", "x_mean = 1 ns\nx_median = 2 ns\nx = 3 ns\n");
    assert_gbench_rows("x,90,1 x_mean,80,2 x_median,70,3 x_stddev,60,4 x_RMS,50,5",
                       "x = 1 ns\nx_mean = 2 ns\nx_median = 3 ns\nx_stddev = 4 ns\nx_RMS = 5 ns\n");
    assert_gbench_rows("x_mean,1,1 x_median,1,2 x_stddev,1,3", "x_mean = 1 ns\nx_median = 2 ns\nx_stddev = 3 ns\n");
    assert_gbench_rows("x_mean,90,1 x_median,80,2 x_stddev,70,3", "x_mean = 1 ns\nx_median = 2 ns\nx_stddev = 3 ns\n");
    assert_gbench_rows("x,90,1 x,90,1 x_mean,2,1 x_median,2,1 x_stddev,2,0 x_max,2,1 "
                       "x_mean,80,5 x_mean,80,5 x_mean_mean,2,5 x_mean_median,2,5 x_mean_stddev,2,0",
                       "x = 1 ns x2\nx_mean = 5 ns x2\n");
    assert_gbench_rows("x,90,1 x,90,1 x_mean,2,1 x_median,2,1 x_stddev,2,0 x_fast,80,7",
                       "x = 1 ns x2\nx_fast = 7 ns\n");
    assert_gbench_rows("x_mean,3,1 x_median,3,2 x_stddev,3,0 x_mean_mean,3,4 x_mean_median,3,5 x_mean_stddev,3,0",
                       "x = 2 ns\nx_mean = 5 ns\n");
}

TEST(gbench_labels_are_kept_and_are_no_part_of_a_name)
{
    static const char *const texts[] = {
        "{\"benchmarks\": [{\"name\": \"zip/2\", \"real_time\": 1, \"label\": \"a photo, q=9\"}]}",
        "name,iterations,real_time,cpu_time,time_unit,label\nzip/2,9,1,1,ns,\"a photo, q=9\"\n",
        "Benchmark  Time  CPU  Iterations UserCounters...\nzip/2  1 ns  1 ns  9 bytes_per_second=1.5Gi/s a photo, q=9\n",
        "Benchmark  Time  CPU  Iterations  rows\nzip/2  1 ns  1 ns  9  4k a photo, q=9\n",
        "[{\"name\": \"zip/2\", \"value\": 1, \"label\": \"a photo, q=9\"}]",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(ResultSet) results = reading_results(texts[i], NULL);
        g_autofree char *written = format_write_json(results);
        assert_contains(written, "{\"name\":\"zip/2\",");
        assert_contains(written, "\"label\":\"a photo, q=9\"");
        assert_lacks(written, "\"metric\":\"q\"");
    }
}

TEST(rates_are_known_by_their_abbreviations)
{
    static const char *const rates[] = {
        "ips",          "IPS",    "kIPS",  "MIPS", "MOPS",  "Mops",         "kops",
        "OPS",          "TOPS",   "pps",   "Mpps", "mpps",  "kQPS",         "kHz",
        "GFLOPs",       "Gbps",   "Mibps", "rpm",  "M ips", "opsPerSecond", "requests-per-second",
        "tokens/s/GPU", "i/100ms"
    };
    static const char *const others[] = { "ops",      "hops", "steps",   "maps",       "ps",
                                          "flops/op", "ms/s", "Percent", "ns/op/core", "bytes/minor" };
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++)
        if (unit_better(rates[i]) != BETTER_HIGHER)
            fail_at(__FILE__, __LINE__, "'%s' is a rate", rates[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        if (unit_better(others[i]) != BETTER_LOWER)
            fail_at(__FILE__, __LINE__, "'%s' is no rate", others[i]);
    assert_near(unit_factor("Mpps", "kpps"), 1000, 0);
    assert_near(unit_factor("GOPS", "MOPS"), 1000, 0);
}

TEST(hyperfine_parameters_may_be_objects)
{
    assert_reads(
        "{\"results\": [{\"command\": \"tool\", \"parameters\": {\"size\": {\"value\": \"16\"}, \"n\": {\"value\": 2}},"
        " \"measurements\": [{\"time_wall_clock\": {\"value\": 1, \"unit\": \"second\"}}]}]}",
        NULL, "tool/size=16/n=2 = 1000000000 ns\n");
}

TEST(bmf_figures_may_have_any_name)
{
    assert_reads("{\"a\": [{\"measures\": {\"latency\": {\"count\": 9, \"p99\": 8, \"mean\": 6, \"median\": 5}}}],"
                 " \"b\": [{\"measures\": {\"latency\": {\"best\": 7}}}]}",
                 NULL, "a = 5 ns\na [latency.p99] = 8 ns\na [latency.mean] = 6 ns\nb = 7 ns\n");
    assert_reads("{\"a\": [{\"measures\": {\"latency\": {\"p99\": 8, \"count\": 9, \"p90\": 6}}}]}", NULL,
                 "a = 6 ns\na [latency.p99] = 8 ns\n"
                 "warning: the measure 'latency' has no 'value', 'median' or 'mean', so its 'p90' stands for it\n");
}

TEST(a_bmf_benchmark_may_be_split_over_entries)
{
    assert_reads("{\"a\": [{\"parameters\": {\"n\": 1, \"op\": \"r\"}, \"measures\": {\"throughput\": {\"value\": 3}}},"
                 " {\"parameters\": {\"op\": \"r\", \"n\": 1.0}, \"measures\": {\"latency\": {\"p99\": 8}}},"
                 " {\"parameters\": {\"n\": 1, \"op\": \"r\"}, \"measures\": {\"latency\": {\"value\": 5}}}]}",
                 NULL,
                 "a/n=1/op=r = 5 ns\na/n=1/op=r [latency.p99] = 8 ns\na/n=1/op=r [throughput] = 3 ops/s higher\n");
}

static void assert_unread(const char *text, const char *format, const char *warning, bool is_partial)
{
    g_autoptr(ResultSet) results = reading_results(text, &(ReadSettings){ .format = format });
    assert_int_equal(results->warnings->len, warning != NULL);
    if (warning)
        assert_contains(results->warnings->pdata[0], warning);
    assert_int_equal(results->is_partial, is_partial);
}

#define OWN_JSON "[{\"name\": \"load\", \"value\": 1, \"extra\": \"]}\\\"\"}]\n"
#define GBENCH_JSON "{\"benchmarks\": [\n{\"name\": \"BM_a\", \"real_time\": 1}\n], \"end\": {\"mean\": 1}}\n"

TEST(results_in_a_second_format_are_a_warning)
{
    assert_unread("BenchmarkA-2 \t9\t5 ns/op\n" CRITERION_SUM, NULL, "the format 'cargo', such as 'sum', were not read",
                  true);
    assert_unread(OWN_JSON GBENCH_JSON, NULL, "the format 'json', such as 'load'", true);
    assert_unread(OWN_JSON "name,value\nsave,2\n", NULL, "the format 'csv', such as 'save'", true);
    assert_unread(GBENCH_JSON "BM_b   5 ns   5 ns   9\n", NULL, "the format 'gbench', such as 'BM_b'", true);
    assert_unread(OWN_JSON "name,iterations,real_time,cpu_time,time_unit\na,9,1,1,kg\n", NULL,
                  "the format 'gbench' were not read", true);
    assert_unread(OWN_JSON GBENCH_JSON, "json", "the format 'gbench', such as 'BM_a'", false);
}

TEST(results_in_an_unknown_layout_are_a_warning)
{
    assert_unread(OWN_JSON "{\"case\": \"save\", \"median\": 2}\n", NULL, "JSON with a 'median' was not read", true);
    assert_unread(RUNNING("old") CRITERION_SUM RUNNING("own") "lookup: 12.5 ns\n", NULL, "a result of 'own'", true);
    assert_unread(RUNNING("own") "lookup: 3 M keys/s\n" RUNNING("new") DIVAN_SORT, NULL, "a result of 'own'", true);
    assert_unread("Benchmark   Time   CPU   Iterations\nBM_a   5 ns   5 ns   9\nBM_b   5 ns   5 ns   hello\n", NULL,
                  "a result of 'BM_b'", true);
}

TEST(the_same_results_twice_and_idle_targets_are_no_warning)
{
    assert_unread("BM_a   1 ns   1 ns   9\n" GBENCH_JSON "{\"level\": \"info\", \"took\": 3}\n", NULL, NULL, false);
    assert_unread(RUNNING("lib") "test result: ok. 0 measured; finished in 0.00s\n" RUNNING(
                      "new") "Timer precision: 20 ns\n" RUNNING("old") "setup took 3 ms\n" CRITERION_SUM,
                  NULL, NULL, false);
}

TEST(a_wrong_guess_is_an_unknown_format)
{
    static const char *const texts[] = {
        "[{\"name\": \"a\", \"took\": 1}]",
        "{\"results\": [{\"command\": \"ls\", \"exit\": 0}]}",
        "{\"limits\": {\"cpu\": {\"value\": 2}, \"kind\": \"soft\"}}",
        "Benchmark\tScore\nsort\t5\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        assert_reading_has(texts[i], NULL, "error: input: no benchmark was found in any known format");
    assert_reads("name,iterations,real_time,cpu_time,time_unit\na,9,1,1,kg\n", NULL,
                 "error: input: line 2: 'kg' is not a unit of time");
    assert_reading_has(texts[0], NULL, "If it is meant as 'json', see line 1: 'a' has no 'value'");
    assert_reading_has(texts[0], &(ReadSettings){ .format = "json" }, "error: input: line 1: 'a' has no 'value'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cargo_knows_its_targets_in_any_build_folder),
        cmocka_unit_test(cargo_reads_each_target_with_its_own_harness),
        cmocka_unit_test(cargo_reads_gungraun_beside_the_others),
        cmocka_unit_test(a_criterion_benchmark_may_have_two_throughputs),
        cmocka_unit_test(a_criterion_name_may_look_like_anything),
        cmocka_unit_test(gbench_benchmarks_named_like_statistics_are_kept),
        cmocka_unit_test(gbench_labels_are_kept_and_are_no_part_of_a_name),
        cmocka_unit_test(rates_are_known_by_their_abbreviations),
        cmocka_unit_test(hyperfine_parameters_may_be_objects),
        cmocka_unit_test(bmf_figures_may_have_any_name),
        cmocka_unit_test(a_bmf_benchmark_may_be_split_over_entries),
        cmocka_unit_test(results_in_a_second_format_are_a_warning),
        cmocka_unit_test(results_in_an_unknown_layout_are_a_warning),
        cmocka_unit_test(the_same_results_twice_and_idle_targets_are_no_warning),
        cmocka_unit_test(a_wrong_guess_is_an_unknown_format),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
