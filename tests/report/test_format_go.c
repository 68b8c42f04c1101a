/* Go's output, with all that benchmarks print into it. The texts have the layout of Go 1.19. */
#include "tests/support/reading.h"

TEST(a_log_is_no_sample)
{
    static const char log[] = "    a_test.go:6: reference: 10 5 ns/op\n"
                              "        BenchmarkFake-2 \t 10\t 5 ns/op\n"
                              "        10\t5 ns/op\n"
                              "    a_test.go:7:       10\t         5.000 ns/op\n";
    g_autofree char *verbose = g_strconcat("BenchmarkA\n", log, "BenchmarkA-2 \t     100\t 70 ns/op\n", NULL);
    g_autofree char *plain = g_strconcat("BenchmarkA-2 \t     100\t 70 ns/op\n--- BENCH: BenchmarkA-2\n", log, NULL);
    assert_reads(verbose, NULL, "BenchmarkA = 70 ns\n");
    assert_reads(plain, NULL, "BenchmarkA = 70 ns\n");
}

TEST(what_a_benchmark_prints_is_neither_its_result_nor_its_end)
{
    static const char *const prints[] = {
        ".",
        "n=100",
        "loaded 5 rows...",
        "Benchmarking now",
        "a\tb ",
        "\n",
        "10 5 ns/op\n",
        "reference: 10 5 ns/op\n",
        "reference:       10\t 5 ns/op\n",
        "BenchmarkB\n",
        "BenchmarkB starts with 100\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(prints); i++) {
        g_autofree char *plain = text_with(
            "BenchmarkA-2 \t     100\t 8 ns/op\n@BenchmarkB-2 \t@     100\t 70 ns/op\nPASS\n", "@", prints[i]);
        g_autofree char *verbose = text_with(
            "BenchmarkA\nBenchmarkA-2 \t     100\t 8 ns/op\nBenchmarkB\n@@BenchmarkB-2 \t     100\t 70 ns/op\n", "@",
            prints[i]);
        assert_reads(plain, NULL, "BenchmarkA = 8 ns\nBenchmarkB = 70 ns\n");
        assert_reads(verbose, NULL, "BenchmarkA = 8 ns\nBenchmarkB = 70 ns\n");
    }
}

TEST(a_long_count_touches_what_was_printed)
{
    assert_reads("BenchmarkA-2 \tloaded 5 rows20000000\t 56 ns/op\t 3 p99\t 8 B/op\n", NULL,
                 "BenchmarkA = 56 ns\nBenchmarkA [p99] = 3 p99\nBenchmarkA [B/op] = 8 B/op\n");
}

TEST(figures_that_may_be_a_prints_are_a_warning)
{
    assert_reading_has("BenchmarkA-2 \t      10\t 5 ns/op\n     100\t 70 ns/op\n", NULL,
                       "warning: what looks like a result of 'BenchmarkA-2' was not read");
    assert_reading_has("BenchmarkA-2  100  8 ns/op\n[job 2] BenchmarkB-2  100  70 ns/op\n", NULL,
                       "BenchmarkA = 8 ns\nwarning: what looks like a result of 'BenchmarkB-2' was not read");
}

/* Each benchmark as "NAME SELECTOR", and " PROCS" where that is a parameter. `names` are parted by spaces. */
static void assert_names(const char *names, const char *command, const char *expected)
{
    g_autofree char *line = g_strconcat(names, " ", NULL);
    g_autofree char *lines = text_with(line, " ", "\t9\t5_ns/op\n"), *text = text_with(lines, "_", " ");
    g_autoptr(ResultSet) results = reading_results(text, &(ReadSettings){ .command = command });
    g_autoptr(GString) found = g_string_new(NULL);
    for (unsigned i = 0; i < results->results->len; i++) {
        const Result *result = results->results->pdata[i];
        const char *procs = params_get(result->params, "procs");
        g_string_append_printf(found, "%s%s %s%s%s", i ? ", " : "", result->name, result->selector, procs ? " " : "",
                               procs ? procs : "");
    }
    g_string_replace(found, "Benchmark", "", 0);
    assert_string_equal(found->str, expected);
}

TEST(a_names_own_number_stays_on_one_cpu)
{
    assert_names("BenchmarkM/keys-100", NULL, "M/keys-100 M/keys-100");
    assert_names("BenchmarkM/keys-1", NULL, "M/keys-1 M/keys-1");
    assert_names("BenchmarkM/keys-1024 BenchmarkN/keys-1024", NULL, "M/keys-1024 M/keys-1024, N/keys-1024 N/keys-1024");
    assert_names("BenchmarkM/keys-8 BenchmarkM/keys-16", NULL, "M/keys-8 M/keys-8, M/keys-16 M/keys-16");
    assert_names("BenchmarkA BenchmarkM/n=1/keys-8", NULL, "A A, M/n=1/keys-8 M/n=1/keys-8");
    assert_names("BenchmarkM/keys-8", "./x.test -test.cpu 1 -test.count 5", "M/keys-8 M/keys-8");
    assert_names("BenchmarkM/keys-8", "GOMAXPROCS=1 go test -bench .", "M/keys-8 M/keys-8");
    assert_reads("BenchmarkM\nBenchmarkM/keys-8\nBenchmarkM/keys-8 \t9\t5 ns/op\n", NULL, "BenchmarkM/keys-8 = 5 ns\n");
}

TEST(the_number_of_cores_goes_unless_it_varies)
{
    assert_names("BenchmarkM/keys-100-8", "go test -cpu 16", "M/keys-100 M/keys-100");
    assert_names("BenchmarkA-100 BenchmarkM/keys-100", NULL, "A A, M/keys M/keys");
    assert_names("BenchmarkA BenchmarkA-2 BenchmarkM/keys-8 BenchmarkM/keys-8-2", "go test -cpu 1,2",
                 "A A 1, A-2 A 2, M/keys-8 M/keys-8 1, M/keys-8-2 M/keys-8 2");
    assert_reads("BenchmarkM/a\nBenchmarkM/a-100 \t9\t5 ns/op\n", NULL, "BenchmarkM/a = 5 ns\n");
}

TEST(a_custom_unit_needs_no_header_and_no_time)
{
    assert_reads("BenchmarkSize 1 640 text-bytes", NULL, "BenchmarkSize = 640 text-bytes\n");
    assert_reads("BenchmarkQuery-4 \t 7\t 12.5 req/s\t 3 misses\n", NULL,
                 "BenchmarkQuery = 12.5 req/s higher\nBenchmarkQuery [misses] = 3 misses\n");
    assert_reading_has("goos: linux\nBenchmarkSize-2 \t1\t640 text-by", NULL, "line 2: this result is cut off");
}

TEST(a_table_of_benchmarks_is_not_gos)
{
    assert_reads("name\tcount\tvalue\tunit\nBenchmarkA\t10\t5\tms\n", NULL, "BenchmarkA = 5000000 ns\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_log_is_no_sample),
        cmocka_unit_test(what_a_benchmark_prints_is_neither_its_result_nor_its_end),
        cmocka_unit_test(a_long_count_touches_what_was_printed),
        cmocka_unit_test(figures_that_may_be_a_prints_are_a_warning),
        cmocka_unit_test(a_names_own_number_stays_on_one_cpu),
        cmocka_unit_test(the_number_of_cores_goes_unless_it_varies),
        cmocka_unit_test(a_custom_unit_needs_no_header_and_no_time),
        cmocka_unit_test(a_table_of_benchmarks_is_not_gos),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
