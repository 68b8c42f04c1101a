/* Measuring every suite, and sharing the time budget among those that are still undecided. */
#pragma once

#include "bot/measure/warm_up.h"

typedef struct {
    const Config *config;
    Build *builds[SIDE_COUNT]; /* the baseline's may be NULL */
    GRand *random;
    bool calibrating; /* counts threads, and goes on even when the verdicts are settled */
    SkipRule skip;
    SuiteRun *runs; /* private */
} Schedule;

/* The share of the budget that is kept for measuring again with aligned functions, when that seems to be needed. */
#define ALIGNED_BUDGET_SHARE 0.2

/* Adds the configuration's suites to `all`, in their order, and gives each one round, whatever the budget. That shows
 * which benchmarks and files they have. What that takes beyond a suite's share is not charged to the others. */
void schedule_start(Schedule *schedule, Measurements *all);

/* Runs the other rounds. It must follow schedule_start. */
void schedule_finish(Schedule *schedule, Measurements *all);
