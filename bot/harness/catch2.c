/* Catch2, which selects whole test cases. */
#include "assets/suite_catch2_yml.h"
#include "bot/harness/cmake.h"
#include "bot/harness/filters.h"

#define DEFINES_BENCHMARK "\\bBENCHMARK(_ADVANCED)?\\(\\s*\""

static char *spell_test_case(const char *name)
{
    return filter_escape(name, "\\,[]*~\"");
}

static char *select_test_cases(const GPtrArray *selectors)
{
    return filter_join(selectors, spell_test_case, ",");
}

static void find(Search *search)
{
    static const CmakeHarness harness = { { "Catch2", .toolchain = &catch2_toolchain },
                                          asset_suite_catch2_yml,
                                          DEFINES_BENCHMARK,
                                          DEFINES_BENCHMARK,
                                          "(?:Catch2::)?Catch2(?:WithMain)?" };
    cmake_find_suites(search, &harness);
}

const Harness catch2_harness = {
    "catch2", select_test_cases, .find = find,
    .profiling = { RUNTIME_NATIVE, .timing_frame = "^Catch::Benchmark::.*(repeater|Chronometer::measure)" }
};
