/* Splitting a round into launches of a few benchmarks each, which BENCHBOT_FILTER selects.
 *
 * That leaves out the benchmarks that are decided. It also keeps the sides in step: they measure a benchmark within a
 * moment of each other, and not a whole suite apart. */
#pragma once

#include "bot/harness/harness.h"
#include "report/compare/measurements.h"

typedef struct {
    GPtrArray *members; /* the Measurement that stands for each benchmark; borrowed */
    char *filter;
    bool needs_own_cpu;
} Batch;

/* The suite's wanted benchmarks, in its order, in batches that weigh `size`, by benchmark_weight. The first has
 * `first_size`. Those that need their own CPU go apart. A batch grows where its harness cannot tell benchmarks apart,
 * and ends before its filter gets too long. `harness` may be NULL, for a plain regular expression. */
GPtrArray *batches_plan(const SuiteMeasurements *suite, const Harness *harness, unsigned first_size, unsigned size);

/* Of all its benchmarks, wanted or not. */
unsigned suite_weight(const SuiteMeasurements *suite);

/* How many benchmarks make a launch's start-up a small part of it, from the time that all `count` took in one launch,
 * and the time that `few` of them took in another. */
unsigned batch_size_for(unsigned count, double all_s, unsigned few, double few_s);

/* Whether that side has any of its benchmarks. */
bool batch_runs_on(const Batch *batch, SideIndex side);

/* The name of a benchmark that the side should have given, and that `results` lack; else NULL. */
const char *batch_find_missing(const Batch *batch, SideIndex side, const ResultSet *results);

/* Adds to `round` those of `results` that the batch asked for. */
void batch_collect(const Batch *batch, const SuiteMeasurements *suite, const ResultSet *results, ResultSet *round);
