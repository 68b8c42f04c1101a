/* Launching one benchmark on both sides under a sampler: perf, one for Python or Node.js, or the suite's own. */
#pragma once

#include "bot/explain/used_code.h"
#include "bot/measure/experiment.h"

typedef struct Profiler Profiler;

/* All must outlive it. NULL when the suite runs nothing of the project's that could be sampled; `error` is set only if
 * the user can do something about that, and is then a sentence for the report. */
Profiler *profiler_new(const Suite *suite, const SuiteMeasurements *measured, const UsedCode *code, GError **error);
void profiler_free(Profiler *profiler);

/* Fills in `experiment`, which has its builds and its time, and runs it until the samples of the row's benchmark are
 * enough. */
Profile *profiler_run(Profiler *profiler, Experiment *experiment, const Row *row, GError **error);
