/* Two commits being measured: what all the experiments on them share. */
#pragma once

#include "bot/explain/used_code.h"
#include "bot/measure/experiment.h"
#include "bot/run/builds.h"
#include "bot/run/setup.h"
#include "bot/run/stored_runs.h"

/* Shares of the budget that the first pass leaves for each step that may follow it. They are left whatever the
 * verdicts look like, since stopping when one looks right would raise false alarms. */
#define LAYOUT_RESERVE 0.15
#define PLAIN_RESERVE 0.15
#define PROFILE_RESERVE 0.1
#define FIRST_PASS_SHARE (1 - LAYOUT_RESERVE - PLAIN_RESERVE - PROFILE_RESERVE) /* at least */

typedef struct {
    const RunRequest *request;
    StoredRuns stored;
    Builds builds;
    Setup setup;
    GRand *random;
    Budget budget;
    Measurements *all; /* what will be judged; NULL before the first pass */
} Run;

/* Opens the store, so that one that cannot be used costs no time, and then checks out, builds and sets up. The
 * supervisor must have been started, and `request` must outlive the run. */
bool run_open(Run *run, const RunRequest *request, bool uses_cache, GError **error);
void run_clear(Run *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

/* One on the run's builds, with all its time and as yet no suite. Its `data` is the run. */
Experiment run_experiment(Run *run);

/* The configured suite that was measured so. */
const Suite *run_suite(const Run *run, const SuiteMeasurements *measured);

/* Its launches took a shortcut that can hide a cost from their mean. */
bool run_needs_plain_pass(const Suite *suite, const SuiteMeasurements *measured);

UsedCode run_used_code(const Run *run, const SuiteMeasurements *measured);

/* The Rows of a suite of `all`, as they would be judged now, that are `wanted`. */
GPtrArray *run_interim_rows(const Run *run, const SuiteMeasurements *measured,
                            bool (*wanted)(const Row *row, const SuiteMeasurements *measured));

/* For Experiment.after_start, on the run's builds. From the files that each suite used, it warns when the sides may
 * have run the same code, notes whether their machine code may lie differently, and sets the budget's reserve. */
void run_check_code(Measurements *all, void *data);
