/* The order of a suite's rounds, and when to stop adding them. The tests on pairs rely on both. */
#pragma once

#include "report/compare/measurements.h"

/* One for each suite, starting out zeroed. */
typedef struct {
    /* The caller keeps these two true to the facts. */
    bool can_select;       /* launches can leave benchmarks out */
    bool is_short_of_time; /* since half the budget was spent, and the rest would not buy all the rounds */

    bool cut_short; /* a benchmark was rested for lack of time */
    bool head_went_first;
    unsigned last_look; /* the round after which it was taken */
    unsigned spent;     /* looks that took a share of alpha */
    unsigned blocker;   /* the measurement that was unsettled last time, and probably still is */
} Rounds;

/* Draws the side that goes first in the next round. */
SideIndex rounds_draw_first(Rounds *rounds, const SuiteMeasurements *suite, GRand *random);

/* To be called after each round. True once more rounds would change no verdict, or, with nothing to compare, once there
 * are enough to store. Against stored runs, a benchmark that looks worse gets more chances to show its best. The rounds
 * may also end at any time for other reasons.
 *
 * With `can_select` it rests each benchmark that needs no more rounds. A rest is for good, and only a look can rest a
 * benchmark that is flagged. So any other flag comes from one test at the end, as it does without selection. */
bool rounds_are_enough(Rounds *rounds, SuiteMeasurements *suite, double alpha);

/* Whether there are several rounds, and each gave the values of the first. */
bool rounds_repeat_exactly(const SuiteMeasurements *suite);

/* The median Benchmark.cost_ns of those that are wanted; NAN when none is known. */
double rounds_typical_cost_ns(const SuiteMeasurements *suite);

/* How many typical benchmarks take as long as this one; at least 1. */
unsigned benchmark_weight(const Benchmark *benchmark, double typical_ns);

/* Sets Benchmark.sits_out for the next round. One that weighs N is asked for in every Nth round, and at least in every
 * tenth, so that it does not starve the others. */
void rounds_thin_out_costly(SuiteMeasurements *suite);

/* Sets it for all that do not seem to have changed, unless none does. Returns whether any does. */
bool rounds_favour_suspects(SuiteMeasurements *suite);

/* Ends that for the round, which they did sit out if `happened`. */
void rounds_end_sitting_out(SuiteMeasurements *suite, bool happened);

/* Whether some benchmark looks changed so far, in its pairs, and by no more than SuiteMeasurements.layout_reach. */
bool rounds_suggest_layout(const SuiteMeasurements *suite);

/* Whether the median of some benchmark is far worse on the head. It does not ask whether that is proved, so that how
 * many rounds a suite gets cannot favour a flag. */
bool rounds_suggest_large_slowdown(const SuiteMeasurements *suite);
