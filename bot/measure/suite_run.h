/* One suite being measured: its state, and what its warm-up and its rounds share. */
#pragma once

#include "bot/harness/harness.h"
#include "bot/measure/fresh_copies.h"
#include "bot/measure/launch.h"
#include "report/compare/rounds.h"

/* What is known of how the suite treats BENCHBOT_FILTER. */
typedef enum { FILTER_UNTRIED, FILTER_OBEYED, FILTER_USELESS } FilterUse;

typedef struct {
    Measurements *all;
    SuiteMeasurements *measured;
    SuiteDetails *details;           /* of `measured` */
    const Build *builds[SIDE_COUNT]; /* NULL for a side that does not run, or no longer */
    LaunchPlan plan;                 /* of a whole launch */
    Rounds rounds;
    GRand *random;
    bool looks_far_worse; /* in some benchmark, so far */
    bool is_nearly_out_of_time;
    double excused_s; /* by which its first round outlasted its share of the budget */

    /* These come from the first launch. */
    FreshCopies copies[SIDE_COUNT];
    const Harness *harness; /* may be NULL */
    GHashTable *names;      /* of all its benchmarks; a set */
    bool uses_short_samples;
    double whole_s;   /* of both sides */
    bool is_too_slow; /* its share of the budget buys few whole rounds */

    FilterUse filter_use;
    unsigned batch_size;
    unsigned last_wanted; /* benchmarks in the last round */
} SuiteRun;

/* Adds the suite to `all`. The baseline's build may be NULL. All arguments must outlive the run. */
SuiteRun suite_run_start(const Config *config, const Suite *suite, Build *const builds[SIDE_COUNT], GRand *random,
                         Measurements *all);

void suite_run_clear(SuiteRun *run);

/* It has a reason to stop, or has failed on the head. */
bool suite_run_is_over(const SuiteRun *run);

/* How many benchmarks its next round is for. */
unsigned suite_run_wanted(const SuiteRun *run);

/* A launch of each side. That of a side that did not run is zeroed. */
typedef struct {
    Launch of[SIDE_COUNT];
} Launches;

void launches_clear(Launches *launches);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Launches, launches_clear)

/* Launches those of `builds` that are not NULL, starting with `first`, and adds the time to the suite's. */
Launches suite_run_launch(SuiteRun *run, const LaunchPlan *plan, const Build *const builds[SIDE_COUNT],
                          SideIndex first);

/* Notes the launches' output, and takes a side that failed out of the run. */
void suite_run_check(SuiteRun *run, const Launches *launches);

/* Goes on with the method alternate, and warns that it does so because of `cause`. */
void suite_run_stop_sharing(SuiteRun *run, const char *cause);
