#include "report/stats/run_spread.h"

#include <glib.h>
#include <math.h>

#include "report/stats/summary.h"

enum { JUMPS_OF_AN_OUTLIER = 2, MOST_JUMPS = 5 };

/* A move of more than this many median moves is a jump. That is four standard deviations of normal noise. */
static const double jump_size = 6;

/* Successive differences see a step once, where deviations from a mean would see it in every run. */
Uncertainty run_spread(const double *runs, size_t count)
{
    size_t total = count - 1;
    g_autofree double *moves = g_new(double, total);
    for (size_t i = 0; i < total; i++)
        moves[i] = fabs(runs[i + 1] - runs[i]);
    stats_sort(moves, total);

    size_t kept = total;
    while (moves[kept - 1] > jump_size * moves[(total - 1) / 2])
        kept--;
    if (total - kept > CLAMP(total / 4, JUMPS_OF_AN_OUTLIER, MOST_JUMPS))
        kept = total;

    double squares = 0;
    for (size_t i = 0; i < kept; i++)
        squares += moves[i] * moves[i];
    /* Neighbouring differences share a run, so three of them are worth two independent ones. */
    return (Uncertainty){ sqrt(squares / (double)kept), 2.0 / 3 * (double)kept };
}
