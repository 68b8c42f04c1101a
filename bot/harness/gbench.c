/* Google Benchmark. */
#include "assets/suite_gbench_yml.h"
#include "bot/harness/cmake.h"
#include "bot/harness/filters.h"

/* It overshoots its minimum by 40%, and first spends about one repetition on finding the number of iterations. */
static char *spell_length(double each_s)
{
    return g_strdup_printf("--benchmark_min_time=%.1g --benchmark_repetitions=3", each_s / 5);
}

static void find(Search *search)
{
    static const CmakeHarness harness = {
        { "Google Benchmark", &gbench_toolchain, { 0.01, 0.15, spell_length }, .may_share_cpu = true },
        asset_suite_gbench_yml,
        "^\\h*#\\h*include\\h*[<\"]benchmark/benchmark\\.h|\\bbenchmark::benchmark|find_package\\(benchmark\\b",
        "(^|[;}])\\h*BENCHMARK(_(?!ADVANCED|MAIN)\\w+)?\\((?!\\s*\")|\\bRegisterBenchmark\\(",
        "(?:benchmark::)?benchmark(?:_main)?",
    };
    cmake_find_suites(search, &harness);
}

const Harness gbench_harness = { "gbench", filter_of_names, .filters_by_name = true, .find = find,
                                 .profiling = { RUNTIME_NATIVE,
                                                "^benchmark::.*(::Run|RunInThread)$|^\\[libbenchmark",
                                                { { "(?<=--benchmark_min_time=)0?\\.0\\d*", "0.1" },
                                                  { "(?<=--benchmark_repetitions=)\\d+", "1" } } } };
