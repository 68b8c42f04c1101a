/* Penalised least squares, solved over a grid of levels by dynamic programming. */
#include "report/history/cuts.h"

#include <math.h>
#include <stdbool.h>

#include "report/stats/summary.h"

enum { MOST_LEVELS = 256 };

/* In variances. A place that costs less than DOUBTFUL_LOSS more than the best one is at least a 20th as likely. */
static const double COST_OF_A_CUT = 8;
static const double DOUBTFUL_LOSS = 6;

/* Ascending levels among the values, half a standard deviation apart where that is affordable. */
static unsigned choose_levels(const double *values, unsigned count, double scatter, double levels[MOST_LEVELS])
{
    g_autofree double *sorted = g_memdup2(values, count * sizeof *values);
    stats_sort(sorted, count);
    for (int doublings = 0;; doublings++) {
        double spacing = ldexp(scatter / 2, doublings);
        unsigned chosen = 0, i = 0;
        for (; i < count && chosen < MOST_LEVELS; i++)
            if (chosen == 0 || sorted[i] - levels[chosen - 1] >= spacing)
                levels[chosen++] = sorted[i];
        if (i == count)
            return chosen;
    }
}

GArray *cuts_propose(const double *values, unsigned count, double scatter)
{
    double levels[MOST_LEVELS];
    unsigned level_count = choose_levels(values, count, scatter, levels);
    /* For each level, the cheapest account of the values so far that ends on it, and where its last segment starts. */
    double costs[MOST_LEVELS] = { 0 };
    unsigned starts[MOST_LEVELS] = { 0 };
    g_autofree unsigned *best_start = g_new(unsigned, count);
    double best = 0;
    for (unsigned i = 0; i < count; i++) {
        double after_cut = best + COST_OF_A_CUT;
        unsigned winner = 0;
        for (unsigned level = 0; level < level_count; level++) {
            if (costs[level] > after_cut) {
                costs[level] = after_cut;
                starts[level] = i;
            }
            costs[level] += pow((values[i] - levels[level]) / scatter, 2);
            if (costs[level] < costs[winner])
                winner = level;
        }
        best = costs[winner];
        best_start[i] = starts[winner];
    }

    GArray *cuts = g_array_new(false, false, sizeof(unsigned));
    for (unsigned end = count; end > 0; end = best_start[end - 1])
        g_array_prepend_val(cuts, best_start[end - 1]);
    return cuts;
}

Place cuts_place(const double *values, unsigned from, unsigned to, double before, double after, double noise)
{
    /* Each value votes for the level that it is nearer to, and none for more than if it lay on that level. */
    double middle = (before + after) / 2, half_step = (after - before) / 2;
    g_autofree double *votes = g_new0(double, to - from);
    Place place = { .best = from + 1 };
    for (unsigned i = from + 1; i < to; i++) {
        double vote = (values[i - 1] - middle) / half_step;
        votes[i - from] = votes[i - from - 1] + CLAMP(vote, -1, 1);
        if (votes[i - from] < votes[place.best - from])
            place.best = i;
    }

    /* A vote is worth 4 half_step² of squared error. */
    double plausible = votes[place.best - from] + DOUBTFUL_LOSS * pow(noise / half_step, 2) / 4;
    place.earliest = place.latest = place.best;
    for (unsigned i = from + 1; i < to; i++) {
        if (votes[i - from] < plausible) {
            place.earliest = MIN(place.earliest, i);
            place.latest = MAX(place.latest, i);
        }
    }
    return place;
}
