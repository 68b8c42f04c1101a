/* The two tests that judge paired rounds, and how they share a false-alarm rate. */
#pragma once

#include "report/stats/ranks.h"

/* Fewer pairs never get the rank tests, whatever `alpha` is. */
enum { PAIRED_FEWEST_EXACT = 9 };

typedef enum {
    PAIRED_MAIN,   /* the most sensitive, for a change that is there in every launch */
    PAIRED_BACKUP, /* for a slowdown in only some launches, which the main one discounts */
} PairedTest;

double paired_alpha_share(PairedTest test);

/* There are enough pairs for the rank tests to reach `alpha`. With fewer, t-tests stand in, which assume normal noise.
 */
bool paired_is_exact(size_t count, double alpha);

/* Needs at least two pairs. `alpha` only chooses between rank tests and t-tests. */
Estimate paired_estimate(const Pairs *pairs, PairedTest test, double alpha);
