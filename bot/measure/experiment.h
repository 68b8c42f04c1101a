/* Which builds, suites and benchmarks to launch, in which way, and within how much time.
 *
 * Every pass of a run is one of these: the first, confirming, the layout check, the plain pass, a profile, a step of a
 * bisection, calibration and the trial of `init`. To add a kind of pass, fill in an Experiment, and run it. */
#pragma once

#include "bot/measure/launch.h"
#include "report/compare/measurements.h"

typedef enum { RESERVE_LAYOUT, RESERVE_PLAIN, RESERVE_PROFILES, RESERVE_COUNT } Reserve;

/* The one account of a run's time for measuring, to which every experiment is charged. */
typedef struct {
    double total_s, spent_s;
    double reserves[RESERVE_COUNT]; /* shares of the total that are left for passes that have yet to begin */
} Budget;

typedef struct {
    const Suite *suite;
    LaunchStyle style;
    Policy policy;
    unsigned rounds; /* at most */
    unsigned warmup; /* rounds that are not counted */
    bool is_head_only;
    GPtrArray *benchmarks;            /* only these Benchmarks; owned; NULL for all that the policy chooses */
    const SuiteMeasurements *earlier; /* which they are of; may be NULL without them */
} ExperimentSuite;

/* It owns `suites`, and borrows the rest. */
typedef struct {
    const Config *config;
    const RunContext *context;
    const Build *builds[SIDE_COUNT]; /* the baseline's may be NULL */
    GArray *suites;                  /* ExperimentSuite */
    GRand *random;
    double false_alarm_rate; /* at which its verdicts count as settled */

    Budget *budget;
    GHashTable *machines;  /* from suites' names to what their `machine` printed; may be NULL */
    double most_s;         /* of what that has left */
    unsigned least_rounds; /* that each suite gets, whatever the time */
    bool seeks_means;      /* see Planner */
    bool runs_all_rounds;  /* even when the verdicts are settled */
    bool counts_threads;   /* during the warm-up, even when the method does not need it */
    bool has_no_warm_up;   /* so launches are neither watched, nor split, nor made from fresh copies */

    /* Each may be NULL, and gets `data`. `skips` says whether a suite need not be measured, given all that a launch of
     * each side touched. `after_start` follows the first rounds, which show each suite's benchmarks and files.
     * `after_round` follows every round, and returns whether the suite is to go on. */
    bool (*skips)(const SuiteMeasurements *suite, const FileTrace *const traces[SIDE_COUNT], void *data);
    void (*after_start)(Measurements *all, void *data);
    bool (*after_round)(const SuiteMeasurements *suite, void *data);
    void *data;
} Experiment;

void experiment_clear(Experiment *experiment);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Experiment, experiment_clear)

/* Adds a suite as it is configured. The result is for changing that, until the next is added. */
ExperimentSuite *experiment_add(Experiment *experiment, const Suite *suite);

/* The same for the benchmarks of some Rows, of an earlier experiment that must outlive this one. */
ExperimentSuite *experiment_add_rows(Experiment *experiment, const Suite *suite, const SuiteMeasurements *earlier,
                                     const Row *const *rows, unsigned count);

/* Has a suite that has `earlier` measured by its mean wall time, in longer launches that each have all CPUs. */
void experiment_suite_make_plain(ExperimentSuite *suite);

/* Makes `build` for its suites alone. */
void experiment_build(const Experiment *experiment, Build *build);

/* The measurements have its suites in their order, and borrow from the configuration. Each suite gets one round,
 * whatever the time. What that takes beyond its share is not charged, so that a slow suite starves no other. */
Measurements *experiment_run(const Experiment *experiment);
