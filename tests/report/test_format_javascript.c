/* The JavaScript harnesses' cases that a fixture cannot show. */
#include "tests/support/reading.h"

#define TABLE(rows)                                                                                                    \
    "┌───┐\n│ (index) │ Task name │ Latency avg (ns) │ Latency med (ns) │ Remarks │\n├───┤\n" rows "└───┘\n"
#define ROW(name, median) "│ 0 │ " name " │ '50 ± 2.00%' │ '" median " ± 1.00' │ │\n"

TEST(tinybench_json_is_in_milliseconds_and_our_own_stays_ours)
{
    assert_reads("[{\"name\": \"a\", \"samples\": [1, 2, 6], \"mean\": 3, \"period\": 3, \"hz\": 333}]", NULL,
                 "a = 2000000 ns x3\n");
    assert_reads("[{\"name\": \"a\", \"samples\": [1, 2, 6], \"mean\": 3, \"period\": 3, \"unit\": \"us\"}]", NULL,
                 "a = 2000 ns x3\n");
    assert_reads("[{\"name\": \"a\", \"samples\": [1, 2, 6], \"mean\": 3}]", NULL, "a = 2 x3\n");
    assert_reading_has("{\"a\": {\"latency\": {\"value\": 2}, \"period\": {\"value\": 3}}}", NULL, "a = 2 ns\n");
}

TEST(a_median_of_zero_gives_way_to_the_mean)
{
    assert_reads(TABLE(ROW("'a'", "0.00")), NULL, "a = 50 ns ±2%\n");
    assert_reads("[{\"name\": \"a\", \"samples\": [0, 0, 3], \"mean\": 1, \"period\": 1}]", NULL, "a = 1000000 ns\n");
    assert_reads("{\"files\": [{\"filepath\": \"f\", \"groups\": [{\"fullName\": \"f\", \"benchmarks\": ["
                 "{\"name\": \"a\", \"samples\": [0, 0, 3], \"mean\": 1},"
                 "{\"name\": \"b\", \"samples\": [], \"median\": 0, \"mean\": 2}]}]}]}",
                 NULL, "f > a = 1000000 ns\nf > b = 2000000 ns\n");
}

TEST(tinybench_tasks_may_be_wrapped_or_keyed_by_name)
{
    assert_reads("{\"tasks\": [{\"name\": \"a\", \"mean\": 1, \"period\": 1}, {\"name\": \"b\"}]}", NULL,
                 "a = 1000000 ns\nb: skipped (it was not run)\n");
    assert_reads("{\"a\": {\"mean\": 1, \"period\": 1}, \"b\": {\"error\": {}}}", NULL,
                 "a = 1000000 ns\nb: failed (it threw an error)\n");
}

TEST(tinybench_results_without_names_are_refused)
{
    assert_reading_has("[{\"mean\": 1, \"period\": 1}]", NULL, "Tinybench's results have no names");
}

TEST(a_tinybench_name_may_hold_bars_and_quotes_or_be_bare)
{
    assert_reads(TABLE(ROW("'a │ b'", "1") ROW("'\\'\"`'", "2") ROW("'tis bare", "3")), NULL,
                 "a │ b = 1 ns ±2%\n'\"` = 2 ns ±2%\n'tis bare = 3 ns ±2%\n");
}

TEST(a_cell_that_bun_prints_may_run_over_lines)
{
    assert_reads(
        "│   │ Task name │ Error │ Latency avg (ns) │\n│ 0 │ a │ no\ninput │ │\n│ 1 │ b │ │ 5 ± 1.00% │\n└───┘\n", NULL,
        "a: failed (no\ninput)\nb = 5 ns ±1%\n");
    assert_reading_has(TABLE("│ 0 │ 'a' │ '50 ± 2.00%'\n" ROW("'b'", "1")), NULL, "line 4: this result is cut off");
}

TEST(a_tinybench_task_that_was_aborted_is_a_skip)
{
    assert_reads(TABLE("│ 0 │ 'a' │ 'N/A' │ 'N/A' │ 'aborted' │\n"), NULL, "a: skipped (aborted)\n");
}

TEST(titles_tell_suites_from_repeats)
{
    assert_reading_has("small\n" TABLE(ROW("'a'", "1")) "large\n=====\n" TABLE(ROW("'a'", "9")), NULL,
                       "a = 1 ns ±2%\na #2 = 9 ns ±2%\n");
    assert_reading_has(TABLE(ROW("'a'", "1")) TABLE(ROW("'a'", "9")), NULL,
                       "a = 5 ns ±2% x2\nwarning: a name that is in several tables");
}

#define DENO(origin, average)                                                                                          \
    "{\"origin\": \"file://" origin "\", \"name\": \"a\", \"results\": [{\"ok\": {\"avg\": " average "}}]}"

TEST(deno_names_have_folders_only_to_tell_files_apart)
{
    assert_reads("{\"benches\": [" DENO("/work/x/bench.ts", "1") "]}", NULL, "bench.ts > a = 1 ns\n");
    assert_reads("{\"benches\": [" DENO("/work/x/bench.ts", "1") "," DENO("/work/y/bench.ts", "2") "]}",
                 &(ReadSettings){ .root = "/work" }, "x/bench.ts > a = 1 ns\ny/bench.ts > a = 2 ns\n");
}

#define MITATA(run)                                                                                                    \
    "{\"benchmarks\": [{\"alias\": \"a\", \"baseline\": false, \"runs\": [{\"name\": \"a\", " run "}]}]}"

TEST(mitata_samples_win_over_its_p50_unless_the_clock_is_coarse)
{
    assert_reads(MITATA("\"stats\": {\"samples\": [1, 2, 4, 9], \"p50\": 2, \"avg\": 4}"), NULL, "a = 3 ns x4\n");
    assert_reads(MITATA("\"stats\": {\"samples\": [0, 0, 9], \"p50\": 0, \"avg\": 3}"), NULL, "a = 3 ns\n");
}

TEST(a_large_mitata_argument_stays_out_of_the_name)
{
    g_autofree char *input = g_strnfill(5000, 'x');
    g_autofree char *text =
        text_with(MITATA("\"args\": {\"n\": 2, \"text\": \"INPUT\"}, \"stats\": {\"p50\": 2}"), "INPUT", input);
    assert_reads(text, NULL, "a/n=2 = 2 ns\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tinybench_json_is_in_milliseconds_and_our_own_stays_ours),
        cmocka_unit_test(a_median_of_zero_gives_way_to_the_mean),
        cmocka_unit_test(tinybench_tasks_may_be_wrapped_or_keyed_by_name),
        cmocka_unit_test(tinybench_results_without_names_are_refused),
        cmocka_unit_test(a_tinybench_name_may_hold_bars_and_quotes_or_be_bare),
        cmocka_unit_test(a_cell_that_bun_prints_may_run_over_lines),
        cmocka_unit_test(a_tinybench_task_that_was_aborted_is_a_skip),
        cmocka_unit_test(titles_tell_suites_from_repeats),
        cmocka_unit_test(deno_names_have_folders_only_to_tell_files_apart),
        cmocka_unit_test(mitata_samples_win_over_its_p50_unless_the_clock_is_coarse),
        cmocka_unit_test(a_large_mitata_argument_stays_out_of_the_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
