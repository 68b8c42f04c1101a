/* Looking again at what a run has measured, before it is judged. */
#pragma once

#include "bot/explain/used_code.h"
#include "bot/measure/warm_up.h"
#include "bot/run/builds.h"

/* The run so far. Its suites are in the order of the configuration's. */
typedef struct {
    const RunRequest *request;
    const Builds *builds;
    GRand *random;
    Measurements *all;
} Run;

UsedCode run_used_code(const Run *run, const SuiteMeasurements *suite);
double run_budget_left_s(const Run *run);

/* From the files that each suite of `measured` used, once it has had a round on both sides: warns when the sides may
 * have run the same code, and sets SuiteMeasurements.align_flag when their machine code may lie differently. `config`
 * lists those suites. */
void recheck_used_code(const Run *run, const Config *config, Measurements *measured);

/* The run's rule for `skip-unchanged`, which borrows `run`. */
SkipRule run_skip_rule(const Run *run);

/* Under --confirm, the share of the budget for measuring the head alone. */
#define CONFIRM_SCREENING_SHARE 0.3

/* Builds the baseline, if any suite looks changed against its stored runs or has none, and replaces those suites with
 * measurements of both sides. */
void recheck_stored_suspects(const Run *run);

/* For the flagged benchmarks whose machine code may lie differently, builds both sides again with aligned functions,
 * and measures them into SuiteMeasurements.aligned. Where that cannot be done, a warning says so. */
void recheck_layout(const Run *run);
