/* Penalised least squares with the loss of each value capped, so that outliers cost little (Fearnhead and Rigaill's
 * biweight loss), solved over a grid of levels by dynamic programming. */
#include "report/history/cuts.h"

#include <math.h>
#include <stdbool.h>

#include "report/stats/summary.h"

enum { MOST_LEVELS = 256 };

/* Both are in variances. */
static const double LARGEST_LOSS = 9, COST_OF_A_CUT = 12;

static double loss(double value, double level, double scatter)
{
    double distance = (value - level) / scatter;
    return MIN(distance * distance, LARGEST_LOSS);
}

/* Ascending levels near which the series dwells, half a standard deviation apart where that is affordable. */
static unsigned choose_levels(const double *values, unsigned count, double scatter, double levels[MOST_LEVELS])
{
    g_autofree double *smooth = g_memdup2(values, count * sizeof *values);
    for (unsigned i = 1; i + 1 < count; i++)
        smooth[i] = CLAMP(values[i], MIN(values[i - 1], values[i + 1]), MAX(values[i - 1], values[i + 1]));
    stats_sort(smooth, count);
    for (int doublings = 0;; doublings++) {
        double spacing = ldexp(scatter / 2, doublings);
        unsigned chosen = 0, i = 0;
        for (; i < count && chosen < MOST_LEVELS; i++)
            if (chosen == 0 || smooth[i] - levels[chosen - 1] >= spacing)
                levels[chosen++] = smooth[i];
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
            costs[level] += loss(values[i], levels[level], scatter);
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

unsigned cuts_place(const double *values, unsigned from, unsigned to, double before, double after)
{
    /* Each value votes for the level that it is nearer to, and none for more than if it lay on that level. */
    double middle = (before + after) / 2, half_step = (after - before) / 2;
    double sum = 0, least = INFINITY;
    unsigned place = from + 1;
    for (unsigned i = from + 1; i < to; i++) {
        double vote = (values[i - 1] - middle) / half_step;
        sum += CLAMP(vote, -1, 1);
        if (sum < least) {
            least = sum;
            place = i;
        }
    }
    return place;
}
