/* Splitting a round into launches of a few benchmarks each, which a filter selects. A batch is an array of Benchmarks.
 *
 * That keeps the sides in step: they measure a benchmark within a moment of each other, and not a whole suite apart. */
#pragma once

#include "report/compare/measurements.h"

/* The `wanted` benchmarks in their order, in batches as small as start-up allows, or as large as can be where the suite
 * must not be split. Those that need their own CPU go apart. A batch grows where its harness cannot tell benchmarks
 * apart, and ends before its filter gets too long. */
GPtrArray *batches_plan(const SuiteMeasurements *suite, const GPtrArray *wanted);

/* One batch with the first of `wanted` that the head has; NULL when it has none. */
GPtrArray *batches_probe(const GPtrArray *wanted);

/* How long both sides would take for them, going by a whole launch and the probe. */
double batches_estimate_s(const SuiteMeasurements *suite, GPtrArray *const *batches, unsigned count);
