/* Measuring every suite, and sharing the time budget among those that are still undecided. */
#pragma once

#include "bot/build/build.h"
#include "report/compare/measurements.h"

typedef struct {
    const Config *config;
    Build *const *builds; /* indexed by SideIndex; the baseline's may be NULL */
    GRand *random;
    bool calibrating; /* counts threads, and goes on even when the verdicts are settled */
} Schedule;

/* Adds the configuration's suites to `all`. Each gets at least one round, whatever the budget. */
void schedule_run(const Schedule *schedule, Measurements *all);
