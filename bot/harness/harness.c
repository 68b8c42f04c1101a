#include "bot/harness/harness.h"

#include "bot/harness/filters.h"

const Harness *const harnesses[] = {
    &gbench_harness,
    &catch2_harness,
    &go_harness,
    &cargo_harness,
    &criterion_harness,
    &divan_harness,
    &libtest_harness,
    &pytest_harness,
    &vitest_harness,
    &tinybench_harness,
    &benchmarkjs_harness,
    &jmh_harness,
    &benchmarkdotnet_harness,
    NULL,
};

const Harness *harness_find(const char *name)
{
    const Harness *const *harness = harnesses;
    while (*harness && g_strcmp0((*harness)->name, name) != 0)
        harness++;
    return *harness;
}

char *harness_select_one(const Harness *harness, const char *selector)
{
    g_autoptr(GPtrArray) selectors = g_ptr_array_new();
    g_ptr_array_add(selectors, (char *)selector);
    return harness ? harness->select(selectors) : filter_of_names(selectors);
}
