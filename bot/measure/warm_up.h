/* A suite's first launches, which show its benchmarks, the files that it uses, and whether its method suits it. */
#pragma once

#include "bot/measure/suite_run.h"

/* Whether a suite need not be measured, given all that a launch of each side touched. */
typedef struct {
    bool (*applies)(const SuiteMeasurements *measured, const FileTrace *const traces[SIDE_COUNT],
                    const void *data); /* NULL: never */
    const void *data;
} SkipRule;

typedef struct {
    bool count_threads; /* even when the method does not need it */
    double share_s;     /* the suite's share of the budget */
    SkipRule skip;
} WarmUp;

/* The launches are not counted. But when one round takes half the suite's share, it is, rather than double the time of
 * a slow suite, unless being watched slowed it. With `warmup: 0` the first is counted, unless it differs from the
 * others in more than being watched. */
void warm_up(SuiteRun *run, const WarmUp *wanted);
