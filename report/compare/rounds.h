/* The order of a suite's rounds, and when to stop adding them. The tests on pairs rely on both. */
#pragma once

#include "report/compare/measurements.h"

/* One for each suite, starting out zeroed. */
typedef struct {
    bool head_went_first;
    unsigned last_look; /* the round after which it was taken */
    unsigned spent;     /* looks that took a share of alpha */
    unsigned blocker;   /* the measurement that was unsettled last time, and probably still is */
} Rounds;

/* Draws the side that goes first in the next round. */
SideIndex rounds_draw_first(Rounds *rounds, const SuiteMeasurements *suite, GRand *random);

/* To be called after each round. True once more rounds would change no verdict, or, with nothing to compare, once there
 * are enough to store. Against stored runs, a benchmark that looks worse gets more chances to show its best. The rounds
 * may also end at any time for other reasons. */
bool rounds_are_enough(Rounds *rounds, const SuiteMeasurements *suite, double alpha);

/* Whether some benchmark looks changed so far, in its pairs, and by no more than SuiteMeasurements.layout_reach. */
bool rounds_suggest_layout(const SuiteMeasurements *suite);

/* Whether the median of some benchmark is far worse on the head. It does not ask whether that is proved, so that how
 * many rounds a suite gets cannot favour a flag. */
bool rounds_suggest_large_slowdown(const SuiteMeasurements *suite);
