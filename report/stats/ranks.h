/* Rank tests on pairs that were each measured in random order.
 *
 * Each pair gets a score whose size stays and whose sign flips when its two values are swapped. With no real change a
 * coin chose every sign, so the p-value is exact whatever the noise is like. The estimate is the shift at which the
 * scores balance, and the interval holds the shifts that the test would accept. The p-value is the share of all sign
 * patterns whose sum is as far from zero. */
#pragma once

#include <stdbool.h>

#include "report/stats/estimate.h"

typedef struct {
    const double *base, *head; /* finite */
    size_t count;
    bool higher_is_better;
} Pairs;

typedef enum {
    /* Noise makes launches worse, in bursts. So all values are ranked together, ranks count for more at the good end,
     * and a pair whose sides are unusually far apart counts for less: its score is the square root of the head's rank
     * less that of the base's, divided by 1 + (gap / 4 median gaps)^2. */
    SCORING_UNDISTURBED,
    /* Wilcoxon's, with the estimate of Hodges and Lehmann. Pairs that tie are left out. */
    SCORING_SIGNED_RANK,
} Scoring;

/* The p-value when all of `count` pairs point the same way: none is smaller. */
double ranks_least_p(size_t count);

/* The interval needs at least six pairs. */
Estimate ranks_estimate(const Pairs *pairs, Scoring scoring);
