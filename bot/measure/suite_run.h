/* One suite being measured: its state, and what its warm-up and its rounds share. */
#pragma once

#include "bot/measure/experiment.h"
#include "bot/measure/fresh_copies.h"
#include "report/compare/planner.h"

typedef struct {
    const Experiment *experiment;
    SuitePlan *progress;
    Measurements *all;
    SuiteMeasurements *measured;
    SuiteDetails *details;           /* of `measured` */
    const Build *builds[SIDE_COUNT]; /* NULL for a side that does not run, or no longer */
    LaunchPlan plan;                 /* of a whole launch */
    char *own_filter;                /* for ExperimentSuite.benchmarks; may be NULL */
    unsigned warmup;                 /* rounds */
    FreshCopies copies[SIDE_COUNT];
} SuiteRun;

/* Adds the suite to `all`, and fills in `progress`. All arguments must outlive the run. */
SuiteRun suite_run_start(const Experiment *experiment, const ExperimentSuite *asked, SuitePlan *progress,
                         Measurements *all);
void suite_run_clear(SuiteRun *run);

/* It has no reason to stop, and nobody has interrupted. */
bool suite_run_goes_on(const SuiteRun *run);

/* Tells the readers of later launches which benchmarks there are. */
void suite_run_learn_names(SuiteRun *run, const SuiteMeasurements *listed);

/* A launch of each side. That of a side that did not run is zeroed. */
typedef struct {
    Launch of[SIDE_COUNT];
} Launches;

void launches_clear(Launches *launches);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Launches, launches_clear)

/* Launches those of `builds` that are not NULL, starting with `first`. */
Launches launch_sides(const LaunchPlan *plan, const Build *const builds[SIDE_COUNT], SideIndex first);

/* Notes the launches' output, and takes a side that failed out of the run. */
void suite_run_check(SuiteRun *run, const Launches *launches);

/* Goes on with the method alternate, and warns that it does so because of `cause`. */
void suite_run_stop_sharing(SuiteRun *run, const char *cause);
