#include "report/stats/paired.h"

#include <glib.h>
#include <math.h>

#include "report/stats/summary.h"

double paired_alpha_share(PairedTest test)
{
    return test == PAIRED_MAIN ? 0.85 : 0.15;
}

bool paired_is_exact(size_t count, double alpha)
{
    return count >= PAIRED_FEWEST_EXACT && ranks_least_p(count) <= alpha * paired_alpha_share(PAIRED_MAIN);
}

static double tick_of(const Pairs *pairs)
{
    return fmax(stats_tick(pairs->base, pairs->count), stats_tick(pairs->head, pairs->count));
}

/* The main test is of the differences. The backup ignores the pairing, for twice the degrees of freedom: with three
 * rounds, that is what finds a doubling. */
static Estimate student_estimate(const Pairs *pairs, PairedTest test)
{
    size_t count = pairs->count;
    double n = (double)count;
    g_autofree double *differences = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        differences[i] = pairs->head[i] - pairs->base[i];
    Uncertainty uncertainty = { stats_standard_deviation(differences, count) / sqrt(n), n - 1 };
    if (test == PAIRED_BACKUP)
        uncertainty = (Uncertainty){ uncertainty_welch(pairs->base, count, pairs->head, count).error, 2 * n - 2 };

    /* A few readings of a coarse timer can agree by luck, though each may be off by half a tick. */
    uncertainty.error = fmax(uncertainty.error, tick_of(pairs) / sqrt(2 * n));
    return estimate_student(stats_mean(differences, count), uncertainty);
}

/* Ties pin a rank estimate to whole ticks of a coarse timer, and its interval with it. The truth is between ticks. */
static Estimate rank_estimate(const Pairs *pairs, PairedTest test)
{
    Estimate estimate = ranks_estimate(pairs, test == PAIRED_MAIN ? SCORING_UNDISTURBED : SCORING_SIGNED_RANK);
    double margin = tick_of(pairs) / 2;
    if (estimate.p <= INTERVAL_MISS_RATE && estimate.shift != 0) {
        /* The test excludes zero, so the interval must: where ties left an end there, the margin replaces it. */
        double *inner = estimate.shift > 0 ? &estimate.low : &estimate.high;
        margin = fmin(margin, fabs(estimate.shift) / 2);
        if (*inner == 0 && margin > 0)
            *inner = estimate.shift;
    }
    estimate.low = fmin(estimate.low, estimate.shift - margin);
    estimate.high = fmax(estimate.high, estimate.shift + margin);
    estimate.uncertainty.error = fmax(estimate.uncertainty.error, margin / 2);
    return estimate;
}

Estimate paired_estimate(const Pairs *pairs, PairedTest test, double alpha)
{
    return paired_is_exact(pairs->count, alpha) ? rank_estimate(pairs, test) : student_estimate(pairs, test);
}
