/* github-action-benchmark's history against the harnesses' own output. */
#include "tests/support/stored.h"

#define BENCH(name, value, rest) "{\"name\": \"" name "\", \"value\": " #value ", " rest "}"
#define NS "\"unit\": \"ns\""
#define GO(procs) "\"unit\": \"ns/op\", \"extra\": \"9 times\\n" #procs " procs\""
#define DOTNET(full_name, job, parameters)                                                                             \
    "{\"Namespace\": \"Shop\", \"Type\": \"Cart\", \"Method\": \"Add\", \"MethodTitle\": \"Add\", " full_name          \
    "\"DisplayInfo\": \"Cart.Add: " job "\", \"Parameters\": \"" parameters "\", \"Statistics\": {\"Median\": 1}}"

static void import_benches(Sandbox *sandbox, const char *tool, const char *benches)
{
    g_autofree char *history =
        g_strdup_printf("{\"entries\": {\"B\": [{\"date\": 1, \"tool\": \"%s\", \"benches\": [%s]}]}}", tool, benches);
    sandbox_write(sandbox, "past.json", history);
    sandbox_sh(sandbox, "benchbot baseline import main past.json --store data");
}

static cJSON *compare_with_store(Sandbox *sandbox, const char *output)
{
    sandbox_write(sandbox, "output", output);
    sandbox_sh(sandbox, "benchbot compare @main output --store data --json -");
    return sandbox_json(sandbox);
}

/* `expected` has "NAME=BASE" for each figure of the head, with "-" for none. */
static void assert_bases(const cJSON *report, const char *expected)
{
    g_autoptr(GString) found = g_string_new(NULL);
    const cJSON *row = NULL;
    cJSON_ArrayForEach (row, json_member(report, "benchmarks")) {
        const char *metric = json_string(row, "metric");
        double base = json_number(json_member(row, "base"), "value");
        if (!cJSON_IsObject(json_member(row, "head")) || g_strcmp0(metric, "cpu_time") == 0)
            continue;
        g_string_append_printf(found, "%s%s%s%s=", found->len ? ", " : "", json_string(row, "name"), metric ? " " : "",
                               metric ? metric : "");
        g_string_append_printf(found, isnan(base) ? "-" : "%g", base);
    }
    assert_string_equal(found->str, expected);
}

static void assert_matches(const char *tool, const char *benches, const char *output, const char *expected)
{
    g_autoptr(Sandbox) sandbox = sandbox_new();
    import_benches(sandbox, tool, benches);
    g_autoptr(cJSON) report = compare_with_store(sandbox, output);
    assert_bases(report, expected);
}

#define TWO_PACKAGES "pkg: x.org/a\nBenchmarkGet-8 9 1 ns/op 1 B/op\npkg: x.org/b\nBenchmarkGet-8 9 1 ns/op\n"

TEST(go_names_have_their_packages)
{
    assert_matches("go",
                   BENCH("BenchmarkGet (x.org/b)", 20, GO(4)) "," BENCH("BenchmarkGet (x.org/a)", 10, GO(4)) "," BENCH(
                       "BenchmarkGet (x.org/a) - ns/op", 10,
                       GO(4)) "," BENCH("BenchmarkGet (x.org/a) - B/op", 16,
                                        "\"unit\": \"B/op\", \"extra\": \"9 times\\n4 procs\""),
                   TWO_PACKAGES, "x.org/a.BenchmarkGet=10, x.org/a.BenchmarkGet B/op=16, x.org/b.BenchmarkGet=20");
    /* As older versions of the action have them. */
    assert_matches(
        "go", BENCH("BenchmarkGet", 10, GO(4)) "," BENCH("BenchmarkPut", 5, GO(4)) "," BENCH("BenchmarkGet", 20, GO(4)),
        TWO_PACKAGES, "x.org/a.BenchmarkGet=10, x.org/a.BenchmarkGet B/op=-, x.org/b.BenchmarkGet=20");
    /* As release 0.1 stored them. */
    assert_matches("other", BENCH("BenchmarkGet (x.org/b)", 20, NS), TWO_PACKAGES,
                   "x.org/a.BenchmarkGet=-, x.org/a.BenchmarkGet B/op=-, x.org/b.BenchmarkGet=20");
}

TEST(go_names_get_back_their_numbers)
{
    assert_matches("go",
                   BENCH("BenchmarkA", 10, "\"unit\": \"ns/op\"") "," BENCH("BenchmarkA", 20,
                                                                            GO(2)) "," BENCH("BenchmarkA", 40, GO(4)),
                   "BenchmarkA 9 1 ns/op\nBenchmarkA-2 9 1 ns/op\nBenchmarkA-4 9 1 ns/op\n",
                   "BenchmarkA=10, BenchmarkA-2=20, BenchmarkA-4=40");
    assert_matches("go", BENCH("BenchmarkM/keys", 10, GO(100)) "," BENCH("BenchmarkM/keys", 20, GO(1000)),
                   "BenchmarkM/keys-100-8 9 1 ns/op\nBenchmarkM/keys-1000-8 9 1 ns/op\n",
                   "BenchmarkM/keys-100=10, BenchmarkM/keys-1000=20");
}

TEST(repeats_are_samples_and_parameters_keep_their_order)
{
    assert_matches("go",
                   BENCH("BenchmarkA/size=8/algo=x", 10, GO(4)) "," BENCH("BenchmarkB", 5, GO(4)) "," BENCH(
                       "BenchmarkA/size=8/algo=x", 20, GO(4)) "," BENCH("BenchmarkB", 5, GO(4)),
                   "pkg: p\nBenchmarkA/size=8/algo=x-2 9 1 ns/op\n", "p.BenchmarkA/size=8/algo=x=15");
}

TEST(dotnet_parameters_match_however_they_are_printed)
{
    assert_matches("benchmarkdotnet", BENCH("Shop.Cart.Add(text: \\\"a, b\\\", N: 10)", 10, NS),
                   "{\"Benchmarks\": [" DOTNET("", "ShortRun", "N=10&text=a, b") "]}",
                   "Shop.Cart.Add/N=10/text=a, b/job=ShortRun=10");
    assert_matches("benchmarkdotnet", BENCH("Shop.Outer+Cart.Add(ids: [1, 2])", 10, NS),
                   "{\"Benchmarks\": [" DOTNET("\"FullName\": \"Shop.Outer+Cart.Add(ids: [1, 2])\", ", "DefaultJob",
                                               "ids=Int32[2]") "]}",
                   "Shop.Cart.Add/ids=Int32[2]=10");
}

TEST(dotnet_jobs_match_in_their_order_or_not_at_all)
{
    g_autoptr(Sandbox) sandbox = sandbox_new();
    import_benches(sandbox, "benchmarkdotnet", BENCH("Shop.Cart.Add", 10, NS) "," BENCH("Shop.Cart.Add", 20, NS));
    g_autoptr(cJSON) both =
        compare_with_store(sandbox, "{\"Benchmarks\": [" DOTNET("", "Cold", "") "," DOTNET("", "DefaultJob", "") "]}");
    assert_bases(both, "Shop.Cart.Add/job=Cold=10, Shop.Cart.Add=20");
    assert_contains(sandbox->out, "are matched in their order");
    g_autoptr(cJSON) one = compare_with_store(sandbox, "{\"Benchmarks\": [" DOTNET("", "DefaultJob", "") "]}");
    assert_bases(one, "Shop.Cart.Add=-");
}

TEST(the_other_tools_match_too)
{
    assert_matches("benchmarkluau", BENCH("base64", 5, "\"unit\": \"5ms\""),
                   "SUCCESS: base64 : 5.000ms +/- 1.0% on luau\n", "base64/vm=luau=5e+06");
    assert_matches(
        "jmh", BENCH("a.B.c", 10, "\"unit\": \"ns/op\""),
        "[{\"benchmark\": \"a.B.c\", \"mode\": \"ss\", \"primaryMetric\": {\"score\": 1, \"scoreUnit\": \"ns/op\"}}]",
        "a.B.c/mode=ss=10");
    assert_matches(
        "googlecpp",
        BENCH("x_mean", 10, NS ", \"extra\": \"iterations: 90\"") "," BENCH(
            "x_stddev", 20, NS ", \"extra\": \"iterations: 80\"") ", {\"name\": \"x_BigO\", \"unit\": \"ns/iter\"}",
        "x_mean   1 ns   1 ns   9\nx_stddev   1 ns   1 ns   8\n", "x_mean=10, x_stddev=20");
}

TEST(a_store_with_other_names_says_so)
{
    g_autoptr(Sandbox) sandbox = sandbox_new();
    import_benches(sandbox, "cargo", BENCH("old", 10, NS));
    g_autoptr(cJSON) report = compare_with_store(sandbox, "name,value\nnew,1\n");
    assert_string_equal(side_text(report, "base", "note"), "it has stored runs, but no name in them matches");
    assert_contains(sandbox->out, "they have names like 'old', and this run has names like 'new'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(go_names_have_their_packages),
        cmocka_unit_test(go_names_get_back_their_numbers),
        cmocka_unit_test(repeats_are_samples_and_parameters_keep_their_order),
        cmocka_unit_test(dotnet_parameters_match_however_they_are_printed),
        cmocka_unit_test(dotnet_jobs_match_in_their_order_or_not_at_all),
        cmocka_unit_test(the_other_tools_match_too),
        cmocka_unit_test(a_store_with_other_names_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
