/* One suite being measured, a round at a time. The first launch of each side is watched, to see which files it uses. */
#pragma once

#include "bot/measure/fresh_copies.h"
#include "bot/measure/launch.h"
#include "report/compare/rounds.h"

typedef struct {
    Measurements *all;
    SuiteMeasurements *measured;
    SuiteDetails *details;           /* of `measured` */
    const Build *builds[SIDE_COUNT]; /* NULL for a side that does not run, or no longer */
    LaunchPlan plan;
    Rounds rounds;
    FreshCopies copies[SIDE_COUNT]; /* chosen after the first launch */
    bool has_launched;
    bool looks_far_worse; /* in some benchmark, so far */
    GRand *random;
} SuiteRun;

/* Adds the suite to `all`. The baseline's build may be NULL. All arguments must outlive the run. */
SuiteRun suite_run_start(const Config *config, const Suite *suite, Build *const builds[SIDE_COUNT], GRand *random,
                         Measurements *all);

void suite_run_clear(SuiteRun *run);

/* It has a reason to stop, or has failed on the head. */
bool suite_run_is_over(const SuiteRun *run);

/* Launches that are not counted. With `count_threads`, or for a method that needs it, they find the busy threads.
 * One that outlasts `affordable_s` is counted after all, rather than double the time of a slow suite. */
void suite_run_warm_up(SuiteRun *run, bool count_threads, double affordable_s);

/* Launches each side once, from fresh copies of its files, in random order. A round that is interrupted is not counted.
 */
void suite_run_round(SuiteRun *run);
