#include "report/stats/paired.h"

#include <glib.h>
#include <math.h>

#include "report/stats/summary.h"

enum { FEWEST_RANKED_PAIRS = 6 };

static const double alpha_shares[] = { [PAIRED_MAIN] = 0.85, [PAIRED_BACKUP] = 0.15 };

bool paired_is_exact(size_t count, double alpha)
{
    return count >= FEWEST_RANKED_PAIRS && ranks_least_p(count) <= alpha * alpha_shares[PAIRED_MAIN];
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
    double tick = fmax(stats_tick(pairs->base, count), stats_tick(pairs->head, count));
    uncertainty.error = fmax(uncertainty.error, tick / sqrt(2 * n));
    return estimate_student(stats_mean(differences, count), uncertainty);
}

Estimate paired_estimate(const Pairs *pairs, PairedTest test, double alpha)
{
    Estimate estimate = paired_is_exact(pairs->count, alpha)
                            ? ranks_estimate(pairs, test == PAIRED_MAIN ? SCORING_UNDISTURBED : SCORING_SIGNED_RANK)
                            : student_estimate(pairs, test);
    estimate.p /= alpha_shares[test];
    return estimate;
}
