#include "report/stats/run_spread.h"

#include <glib.h>
#include <math.h>

#include "report/stats/summary.h"

/* A move of this many median moves is four standard deviations of normal noise. */
static const double jump_size = 6;

/* Successive differences see a step once, where deviations from a mean would see it in every run. */
Uncertainty run_spread(const double *runs, size_t count)
{
    size_t total = count - 1;
    g_autofree double *moves = g_new(double, total);
    for (size_t i = 0; i < total; i++)
        moves[i] = fabs(runs[i + 1] - runs[i]);
    stats_sort(moves, total);

    /* An outlier makes two jumps, there and back. */
    size_t kept = total, fewest_kept = total - MAX(2, total / 4);
    double jump = jump_size * moves[(total - 1) / 2];
    while (kept > fewest_kept && moves[kept - 1] > jump)
        kept--;

    double squares = 0;
    for (size_t i = 0; i < kept; i++)
        squares += moves[i] * moves[i];
    /* Neighbouring differences share a run, so three of them are worth two independent ones. */
    return (Uncertainty){ sqrt(squares / (double)kept), 2.0 / 3 * (double)kept };
}
