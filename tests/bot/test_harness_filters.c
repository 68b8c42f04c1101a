/* BENCHBOT_FILTER in each harness's own syntax. */
#include "bot/harness/harness.h"
#include "report/compare/measurements.h"
#include "tests/support/testing.h"

static char *select_two(const char *harness, const char *first, const char *second)
{
    return harness_filter_of(harness_find(harness), (const char *[]){ first, second, NULL });
}

TEST(awkward_names_are_escaped_as_each_harness_wants)
{
    static const char *const cases[][4] = {
        { "gbench", "BM_a<int[2]>/2^8", "BM_b(x+y)", "^(BM_a<int\\[2]>/2\\^8|BM_b\\(x\\+y\\))$" },
        { "go", "BenchmarkA/n=1.5/a|b", "BenchmarkB", "^BenchmarkA$/^n=1\\.5$/^a\\|b$|^BenchmarkB$" },
        { "criterion", "u64[0]/std::fmt", "a{1}", "^(u64\\[0]/std::fmt|a\\{1})$" },
        { "divan", "a::sort::Vec<u8>::[1, 2]", "a::b", "^(a::sort::Vec<u8>::\\[1, 2]|a::b)$" },
        { "tinybench", "url > a.b (1)", "c #2", "^(url > a\\.b \\(1\\)|c #2)$" },
        { "libtest", "tests::a", "b", "tests::a b" },
        { "pytest", "test_a[x and (y)-1.5]", "test_b", "(test_a[x and y and -1.5]) or (test_b)" },
        { "pytest", "not (a) or", "é b é", "(a) or (b)" },
        { "catch2", "sort, [big]", "~a*", "sort\\, \\[big\\],\\~a\\*" },
        { "vitest", "join > a.b", "c", "^ ?(join( >)? a\\.b|c)$" },
        { "jmh", "a.B$C.d", "a.B.e", "^(a\\.B\\$C\\.d|a\\.B\\.e)$" },
        { "benchmarkdotnet", "A.B.C", "A.B.D", "A.B.C* A.B.D*" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *filter = select_two(cases[i][0], cases[i][1], cases[i][2]);
        assert_string_equal(filter, cases[i][3]);
    }
}

TEST(a_name_of_any_characters_matches_itself_alone)
{
    for (int c = ' '; c <= '~'; c++) {
        const char name[] = { 'a', (char)c, '1', (char)c, '\0' };
        g_autofree char *filter = select_two("gbench", name, "other");
        assert_true(g_regex_match_simple(filter, name, 0, 0));
        assert_false(g_regex_match_simple(filter, "a\t1\t", 0, 0));
        assert_false(g_regex_match_simple(filter, "a1", 0, 0));
    }
}

TEST(catch2_gets_the_samples_that_its_quickest_benchmark_needs_as_far_as_its_slow_ones_allow)
{
    Benchmark quick = { .sample_ns = 25e3 }, slow = { .sample_ns = 100e6 };
    g_autoptr(GPtrArray) benchmarks = g_ptr_array_new();
    g_ptr_array_add(benchmarks, &quick);
    g_autofree char *alone = harness_plain_length(harness_find("catch2"), benchmarks);
    assert_string_equal(alone, "--benchmark-samples 2000");
    g_ptr_array_add(benchmarks, &slow);
    g_autofree char *both = harness_plain_length(harness_find("catch2"), benchmarks);
    assert_string_equal(both, "--benchmark-samples 100");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(catch2_gets_the_samples_that_its_quickest_benchmark_needs_as_far_as_its_slow_ones_allow),
        cmocka_unit_test(awkward_names_are_escaped_as_each_harness_wants),
        cmocka_unit_test(a_name_of_any_characters_matches_itself_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
