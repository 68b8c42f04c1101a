/* What benchbot knows of each benchmark harness: how it is filtered, shortened, lengthened and sampled. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* What runs the benchmarks, and so what can sample them. */
typedef enum { RUNTIME_UNKNOWN, RUNTIME_NATIVE, RUNTIME_GO, RUNTIME_PYTHON, RUNTIME_NODE, RUNTIME_OTHER } Runtime;

/* A filter is `open`, the names with `between` them, and `close`. Names are untrusted; the rewrites keep them text. */
typedef struct {
    const char *open, *between, *close;
    struct {
        const char *pattern, *replacement; /* as g_regex_replace takes them */
    } rewrites[2];
} FilterSyntax;

/* How long it can be told to spend on each benchmark in one launch. */
typedef struct {
    double least_s, most_s;
    const char *options; /* each @ stands for that time, times the next of `factors`; NULL when it cannot be told */
    double factors[3];
} LaunchLength;

typedef struct {
    const char *name; /* like ResultSet.harness */
    const FilterSyntax *filter;
    const char *timing_frame; /* matches the function, or its file, from which it calls a benchmark; may be NULL */
    LaunchLength length;
    const char *profile_length; /* BENCHBOT_LENGTH for a profile, which needs more samples; may be NULL */
    const char *plain_length; /* the same for a mean that holds collectors, flushes and all CPUs; an @ in it is a count
                                 of samples */
    Runtime runtime;
    bool may_share_cpu;   /* it has CPU time, or short samples */
    bool filters_by_name; /* it takes a regular expression, and applies it to the very names that benchbot shows */
} Harness;

/* NULL when there is none of that name, which may itself be NULL. */
const Harness *harness_find(const char *name);

/* A BENCHBOT_FILTER for these Result.selectors, of which there is at least one. It may choose others besides. With no
 * `harness` it is a plain regular expression. */
char *harness_filter_of(const Harness *harness, const char *const *selectors);

/* The same for an array of Benchmark. With a `separator`, it is a plain list of their names instead. */
char *harness_filter(const Harness *harness, const char *separator, const GPtrArray *benchmarks);

/* BENCHBOT_LENGTH for the plain pass of these Benchmarks; NULL when `harness` has none, or is NULL. */
char *harness_plain_length(const Harness *harness, const GPtrArray *benchmarks);

/* Shell text for a suite's command: the options that spend `each_s` on a benchmark, unless BENCHBOT_LENGTH is set. */
char *harness_length_options(const Harness *harness, double each_s);
