/* Cases that a fixture cannot show, for JMH's CSV, nanobench, asv, k6 and benchmark-ips, and for consoles. */
#include "tests/support/reading.h"

#define JMH_HEADER "Benchmark,Mode,Threads,Samples,Score,Score Error (99.9%),Unit\n"

TEST(jmh_csv_takes_the_median_of_the_benchmark_and_not_of_a_member)
{
    assert_reading_has(JMH_HEADER "B.f,sample,1,9,5.0,NaN,ns/op\nB.f:p0.50,sample,1,1,2.0,NaN,ns/op\n"
                                  "B.f:put:p0.50,sample,1,1,3.0,NaN,ns/op\n",
                       NULL, "B.f/mode=sample = 2 ns\n");
    assert_reading_has(JMH_HEADER "B.f,sample,1,9,5.0,NaN,ns/op\nB.f:f·p0.50,sample,1,1,2.0,NaN,ns/op\n"
                                  "B.f:put·p0.50,sample,1,1,3.0,NaN,ns/op\n",
                       NULL, "B.f/mode=sample = 2 ns\n");
}

TEST(jmh_csv_names_threads_only_where_they_vary)
{
    assert_reads(JMH_HEADER "B.f,avgt,1,3,5.0,NaN,ns/op\nB.f,avgt,4,3,7.0,NaN,ns/op\nB.g,avgt,8,3,9.0,NaN,ns/op\n",
                 NULL, "B.f/threads=1/mode=avgt = 5 ns\nB.f/threads=4/mode=avgt = 7 ns\nB.g/mode=avgt = 9 ns\n");
}

/* The iterations 9, 10 and 11 have a standard deviation of 1, and t(0.9995, 2) is 31.599. */
TEST(jmh_csv_states_the_spread_that_its_json_would_show)
{
    assert_reads(JMH_HEADER "B.f,avgt,1,3,10.0,18.2437,ns/op\n", NULL, "B.f/mode=avgt = 10 ns ±10%\n");
}

TEST(a_total_under_jmh_csv_is_no_benchmark)
{
    assert_reads(JMH_HEADER "B.f,avgt,1,3,5.0,NaN,ns/op\nTotal,,,,5.0,,\n", NULL, "B.f/mode=avgt = 5 ns\n");
}

TEST(a_jmh_score_that_is_rounded_away_is_no_value)
{
    assert_reading_has(JMH_HEADER "B.f,avgt,1,3,0.000000,0.000000,s/op\n", NULL,
                       "skipped (the CSV rounds its score to 0");
}

#define NANOBENCH(title, name, seconds)                                                                                \
    "{\"results\": [{\"title\": \"" title "\", \"name\": \"" name "\", \"median(elapsed)\": " seconds "}]}\n"

TEST(a_name_may_end_in_a_letter_whose_last_byte_is_that_of_a_space)
{
    assert_reading_has("test voilà ... bench: 5 ns/iter (+/- 1)\n", NULL, "voilà = 5 ns");
    assert_reading_has("voilà x 1,000 ops/sec ±1.00% (90 runs sampled)\n", NULL, "voilà = 1000 ops/sec");
}

TEST(nanobench_titles_keep_equal_names_apart)
{
    assert_reads(NANOBENCH("small", "x", "1e-9") NANOBENCH("large", "x", "2e-9"), NULL,
                 "small/x = 1 ns\nlarge/x = 2 ns\n");
    assert_reads(NANOBENCH("x or y", "x", "1e-9") NANOBENCH("x or y", "y", "2e-9"), NULL, "x = 1 ns\ny = 2 ns\n");
    assert_reads(NANOBENCH("x or y, small", "x", "1e-9") NANOBENCH("x or y, large", "x", "2e-9"), NULL,
                 "x or y, small/x = 1 ns\nx or y, large/x = 2 ns\n");
}

#define ASV(results)                                                                                                                    \
    "{\"commit_hash\": \"null NaN\", \"params\": {\"gpu\": null}, \"result_columns\": [\"result\", \"params\"], \"results\": {" results \
    "}}"

TEST(in_asv_only_the_function_tells_the_unit)
{
    assert_reads(ASV("\"time_x.track_a\": [[2]], \"mem_x.TimeB\": [[2]]"), &(ReadSettings){ .unit = "rows/s" },
                 "time_x.track_a = 2 rows/s higher\nmem_x.TimeB = 2000000000 ns\n");
}

TEST(in_asv_a_nan_is_a_skip_and_null_a_failure)
{
    assert_reading_has(ASV("\"time_a\": [[NaN, null], [[\"1\", \"2\"]]]"), NULL,
                       "time_a(1): skipped (asv skipped it)\ntime_a(2): failed (");
}

TEST(asv_results_that_do_not_fit_their_parameters_are_refused)
{
    assert_reading_has(ASV("\"time_a\": [[1], [[\"1\", \"2\"]]]"), NULL,
                       "does not have one result for each combination");
    assert_reading_has(ASV("\"time_a\": [[1, 2], []]"), NULL, "does not have one result for each combination");
}

TEST(some_failed_k6_requests_are_a_warning)
{
    assert_reads("{\"metrics\": {\"http_req_duration\": {\"med\": 2}, \"http_req_failed\": {\"value\": 0.25}}}", NULL,
                 "http_req_duration = 2000000 ns\nhttp_req_duration [http_req_failed] = 25 %\n"
                 "warning: some of k6's requests failed, and their times are part of the result\n");
}

TEST(k6s_summary_with_a_schema_is_read)
{
    assert_reads("{\"version\": \"1.0.0\", \"results\": {\"metrics\": [{\"name\": \"http_req_duration\", "
                 "\"contains\": \"time\", \"values\": {\"med\": 2, \"p95\": 3}}]}}",
                 NULL, "http_req_duration = 2000000 ns\nhttp_req_duration [p95] = 3000000 ns\n");
}

#define WARMING "Warming up --------------------------------------\n"
#define CALCULATING "Calculating -------------------------------------\n"
#define WARMED(label) label "     1.000  i/100ms\n"
#define IPS(label, figure) label "     " figure " (± 1.0%) i/s -     12.000  in   0.242816s\n"

TEST(benchmark_ips_iterations_are_repeats)
{
    assert_reads(CALCULATING IPS("a", "1.000k") IPS("b", "1.000B") IPS("a", "3.000k") IPS("b", "3.000B"), NULL,
                 "a = 2000 i/s ±1% x2 higher\nb = 2000000000 i/s ±1% x2 higher\n");
}

TEST(benchmark_ips_blocks_under_titles_are_not_pooled)
{
    assert_reading_has(
        "small\nruby 3.3.0 (2023-12-25) [x86_64-linux]\n" CALCULATING IPS(
            "a", "9.000 ") "large\nruby 3.3.0 (2023-12-25) [x86_64-linux]\n" CALCULATING IPS("a", "1.000 "),
        NULL, "a = 9 i/s ±1% higher\na #2 = 1 i/s ±1% higher\n");
}

TEST(a_benchmark_ips_label_may_end_in_any_letter)
{
    assert_reads(IPS("voilà", "5.0"), NULL, "voilà = 5 i/s ±1% higher\n");
}

TEST(benchmark_ips_2_0_warms_up_under_calculating)
{
    assert_reads(
        CALCULATING WARMED("a") "-------------------------------------------------\na long label\n" IPS("", "5.0"),
        NULL, "a long label = 5 i/s ±1% higher\n");
}

TEST(a_benchmark_ips_job_that_dies_is_a_warning)
{
    assert_reading_has(WARMING WARMED("a") WARMED("b")
                           CALCULATING IPS("a", "5.0") "    bbench.rb:3: no input (RuntimeError)\n",
                       NULL, "warning: benchmark-ips warmed up more benchmarks than it has results for");
}

TEST(console_output_may_come_from_a_web_page)
{
    static const char *const fixtures[] = { "divan/three-targets.txt", "gungraun/console.txt",
                                            "tinybench/version-6.txt", "benchmark-ips/version-2.7.txt" };
    for (size_t i = 0; i < G_N_ELEMENTS(fixtures); i++) {
        g_autofree char *path = g_build_filename("tests/fixtures/formats", fixtures[i], NULL);
        g_autofree char *text = source_file_read(path);
        g_autofree char *expected = reading_describe(text, NULL), *copied = text_with(text, "  ", " \u00a0");
        assert_reads(copied, NULL, expected);
    }
}

TEST(a_console_that_is_not_read_says_what_to_ask_for)
{
    assert_reading_has("| benchmark | time/iter (avg) |\n", NULL,
                       "input: line 1: Deno's table is not read; run deno bench --json");
    assert_reading_has("    iteration_duration...: avg=10.16ms\n", NULL, "use the file from --summary-export");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jmh_csv_takes_the_median_of_the_benchmark_and_not_of_a_member),
        cmocka_unit_test(jmh_csv_names_threads_only_where_they_vary),
        cmocka_unit_test(jmh_csv_states_the_spread_that_its_json_would_show),
        cmocka_unit_test(a_total_under_jmh_csv_is_no_benchmark),
        cmocka_unit_test(a_jmh_score_that_is_rounded_away_is_no_value),
        cmocka_unit_test(a_name_may_end_in_a_letter_whose_last_byte_is_that_of_a_space),
        cmocka_unit_test(nanobench_titles_keep_equal_names_apart),
        cmocka_unit_test(in_asv_only_the_function_tells_the_unit),
        cmocka_unit_test(in_asv_a_nan_is_a_skip_and_null_a_failure),
        cmocka_unit_test(asv_results_that_do_not_fit_their_parameters_are_refused),
        cmocka_unit_test(some_failed_k6_requests_are_a_warning),
        cmocka_unit_test(k6s_summary_with_a_schema_is_read),
        cmocka_unit_test(benchmark_ips_iterations_are_repeats),
        cmocka_unit_test(benchmark_ips_blocks_under_titles_are_not_pooled),
        cmocka_unit_test(a_benchmark_ips_label_may_end_in_any_letter),
        cmocka_unit_test(benchmark_ips_2_0_warms_up_under_calculating),
        cmocka_unit_test(a_benchmark_ips_job_that_dies_is_a_warning),
        cmocka_unit_test(console_output_may_come_from_a_web_page),
        cmocka_unit_test(a_console_that_is_not_read_says_what_to_ask_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
