/* The table of benchmark harnesses: how to find one in a project, launch it briefly, and select its benchmarks. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Search Search;

/* What runs the benchmarks, and so what can sample them. */
typedef enum { RUNTIME_UNKNOWN, RUNTIME_NATIVE, RUNTIME_GO, RUNTIME_PYTHON, RUNTIME_NODE, RUNTIME_OTHER } Runtime;

typedef struct {
    Runtime runtime;
    const char *timing_frame; /* matches the function, or its file, from which it calls a benchmark; may be NULL */
    /* In a suite's command, what makes a launch brief and what replaces that, since a profile needs more samples. */
    struct {
        const char *pattern, *replacement;
    } longer[2];
} Profiling;

typedef struct {
    const char *name; /* like ResultSet.harness */

    /* A BENCHBOT_FILTER for those benchmarks, given as Result.selectors. It may choose others besides. */
    char *(*select)(const GPtrArray *selectors);
    bool filters_by_name; /* it takes a regular expression, and applies it to the very names that benchbot shows */

    void (*find)(Search *search); /* adds the project's suites; may be NULL */
    Profiling profiling;
} Harness;

/* NULL-terminated. */
extern const Harness *const harnesses[];

/* NULL when there is none of that name, which may itself be NULL. */
const Harness *harness_find(const char *name);

/* A BENCHBOT_FILTER for one benchmark. `harness` may be NULL, for a plain regular expression. */
char *harness_select_one(const Harness *harness, const char *selector);

extern const Harness benchmarkdotnet_harness, benchmarkjs_harness, cargo_harness, catch2_harness, criterion_harness,
    divan_harness, gbench_harness, go_harness, jmh_harness, libtest_harness, pytest_harness, tinybench_harness,
    vitest_harness;
