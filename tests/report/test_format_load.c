/* Load tools, devices, and the defaults of patterns. */
#include "tests/support/reading.h"

TEST(wrk_counts_lost_requests_as_errors_and_has_a_unit_in_each_cell)
{
    assert_reads(
        "Running 2m test @ https://localhost:1/a?b\n 1 threads and 2 connections\n Latency 1.50m 1s 2m 5%\n 99.000% 20.00us\n"
        " 90 requests in 2.00m, 1KB read\n Socket errors: connect 1, read 2, write 3, timeout 4\n"
        " Non-2xx or 3xx responses: 15\nRequests/sec: 0.75\nTransfer/sec: 1B\n",
        NULL,
        "/a?b = 0.75 requests/s higher\n/a?b [latency] = 9e+10 ns\n/a?b [p99] = 20000 ns\n/a?b [errors] = 25 %\n");
}

TEST(an_answer_of_another_length_is_no_error_to_ab)
{
    assert_reading_has(
        "Document Path: /\nComplete requests: 200\nFailed requests: 152\n   (Connect: 0, Receive: 2, Length: 150, Exceptions: 0)\n"
        "Non-2xx responses: 8\nRequests per second: 10.5 [#/sec] (mean)\n",
        NULL, "/ [errors] = 5 %");
}

TEST(nvbench_names_the_device_that_it_used)
{
    g_autoptr(ResultSet) results = reading_results(
        "{\"devices\":[{\"id\":0,\"name\":\"T4\"},{\"id\":1,\"name\":\"A100\"}],\"benchmarks\":[{\"name\":\"k\",\"devices\":[1],"
        "\"states\":[{\"name\":\"Device=1\",\"summaries\":[{\"tag\":\"nv/cold/time/gpu/mean\",\"data\":[{\"name\":\"value\",\"value\":\"0.5\"}]}]}]}]}",
        NULL);
    assert_string_equal(results->device, "A100");
    assert_true(((const Result *)results->results->pdata[0])->timing.on_device);
}

TEST(a_default_stands_in_for_each_missing_figure)
{
    g_autoptr(GRegex) time = pattern_compile("(?<name>\\w+) took (\\d+)", NULL);
    g_autoptr(GRegex) errors = pattern_compile("(?<name>\\w+) lost (\\d+)", NULL);
    g_autoptr(GRegex) warnings = pattern_compile("(\\d+) warnings", NULL);
    g_autoptr(GPtrArray) patterns = g_ptr_array_new();
    Pattern list[] = { { errors, .metric = (char *)"errors", .fallback = (char *)"0" },
                       { time, .unit = (char *)"ns" },
                       { warnings, (char *)"warnings", .fallback = (char *)"0" } };
    for (size_t i = 0; i < 2; i++)
        g_ptr_array_add(patterns, &list[i]);
    const ReadSettings settings = { .patterns = patterns };
    assert_reads("a took 5\nb took 6\nb lost 2\n", &settings, "a = 5 ns\nb = 6 ns\nb [errors] = 2\na [errors] = 0\n");
    patterns->pdata[0] = &list[2];
    assert_reads("a took 5\n", &settings, "warnings = 0\na = 5 ns\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrk_counts_lost_requests_as_errors_and_has_a_unit_in_each_cell),
        cmocka_unit_test(an_answer_of_another_length_is_no_error_to_ab),
        cmocka_unit_test(nvbench_names_the_device_that_it_used),
        cmocka_unit_test(a_default_stands_in_for_each_missing_figure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
