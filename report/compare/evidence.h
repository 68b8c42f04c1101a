/* The ways to weigh a comparable measurement, for this folder alone. `alpha` is from measurements_alpha. */
#pragma once

#include "report/compare/finding.h"

enum {
    FEWEST_STORED_RUNS = 5,
    STORED_LAUNCHES = 7, /* of a run that has nothing to compare with: enough for a best one and a spread */
    STORED_PLAIN_LAUNCHES = 4,
    FEWEST_SETTLED_PAIRS = 8,
};

/* From each side's samples or stated spread, and failing those by the threshold. */
Finding finding_from_samples(const Measurement *measurement, double alpha);

/* From how much its best launch moved between stored runs, which are as in SuiteMeasurements.history. With fewer than
 * FEWEST_STORED_RUNS of them it falls back on the samples, and sets *too_short. */
Finding finding_from_history(const Measurement *measurement, const GPtrArray *history, double alpha, bool *too_short);

/* The head is notably worse than the better of its recent stored runs. That proves nothing, but the latest ones may all
 * have met a slow spell of the machine, which would hide a slowdown. */
bool history_leaves_room(const Measurement *measurement, const GPtrArray *history);

/* From rounds in which both sides ran. Sets *assumes_normal when they are too few for the rank tests. */
Finding finding_from_pairs(const Measurement *measurement, double alpha, bool *assumes_normal);

/* The share of alpha for all looks before the last round. The rest is kept for the end, whenever that comes. */
#define EARLY_LOOKS_SHARE 0.1

/* Whether more rounds would leave its verdict as it is. A change stands once the main test shows it at `look_alpha`. */
bool pairs_are_settled(const Measurement *measurement, double alpha, double look_alpha);

/* The step of the suite's timer; zero when it is not seen to be coarse. */
double timer_tick_ns(const SuiteMeasurements *suite);
