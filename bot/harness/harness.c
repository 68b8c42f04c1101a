#include "bot/harness/harness.h"

const Harness *const harnesses[] = {
    &gbench_harness, &catch2_harness, &go_harness,          &cargo_harness, &criterion_harness,       &libtest_harness,
    &pytest_harness, &vitest_harness, &benchmarkjs_harness, &jmh_harness,   &benchmarkdotnet_harness, NULL,
};

const Harness *harness_find(const char *name)
{
    const Harness *const *harness = harnesses;
    while (*harness && g_strcmp0((*harness)->name, name) != 0)
        harness++;
    return *harness;
}
