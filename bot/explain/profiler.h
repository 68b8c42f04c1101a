/* Launching one benchmark on both sides under a sampler: perf, one for Python or Node.js, or the suite's own. */
#pragma once

#include "bot/explain/used_code.h"
#include "bot/harness/harness.h"

typedef struct Profiler Profiler;

/* `harness` may be NULL. All must outlive it. NULL when the suite runs nothing of the project's that could be sampled;
 * `error` is set only if the user can do something about that, and is then a sentence for the report. */
Profiler *profiler_new(const Suite *suite, const SuiteMeasurements *measured, const Harness *harness,
                       const UsedCode *code, GError **error);
void profiler_free(Profiler *profiler);

/* Samples the benchmark of `row` until that is enough, or `allowed_s` is spent; one round at least. */
Profile *profiler_run(Profiler *profiler, const Row *row, double allowed_s, GError **error);
