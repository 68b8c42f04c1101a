#include "report/compare/limit.h"

#include <math.h>

#include "report/stats/estimate.h"
#include "report/stats/summary.h"

/* How far the side's values are beyond the limit; none when it has none. A value at the limit is not beyond it,
 * whichever way a change of unit rounds. */
static GArray *excesses(const Measurement *measurement, SideIndex side, double limit)
{
    GArray *values = known_values(measurement->sides[side].values);
    for (double *value = (double *)values->data; value < (double *)values->data + values->len; value++)
        *value = (measurement->better == BETTER_HIGHER ? limit - *value : *value - limit) - 1e-12 * fabs(limit);
    return values;
}

/* The chance that noise put the values on their side of the limit. It is a t-test, or where that does better the sign
 * test, which a few wild launches cannot blunt. A lone value has only the spread that its harness states. */
static double doubt_of(const GArray *excess, double stated_error)
{
    double n = excess->len, mean = stats_mean(doubles_of(excess), excess->len);
    double error = n > 1 ? stats_standard_deviation(doubles_of(excess), excess->len) / sqrt(n) : stated_error;
    bool is_unanimous = true;
    for (unsigned i = 0; i < excess->len; i++)
        is_unanimous &= (doubles_of(excess)[i] > 0) == (mean > 0);
    double p = error > 0 ? estimate_student(mean, (Uncertainty){ error, n > 1 ? n - 1 : INFINITY }).p : 0;
    return is_unanimous ? fmin(p, pow(2, 1 - n)) : p;
}

LimitState limit_state_of(const Measurement *measurement, double alpha, bool has_baseline)
{
    const Samples *samples = &measurement->sides[SIDE_HEAD];
    double limit = measurement_policy(measurement).limit;
    if (isnan(limit) || samples->status != STATUS_OK || known_count(samples->values) == 0)
        return LIMIT_NONE;
    g_autoptr(GArray) head = excesses(measurement, SIDE_HEAD, limit);
    g_autoptr(GArray) base = excesses(measurement, SIDE_BASE, limit);
    if (!(known_median(head) > 0))
        return LIMIT_KEPT;
    if (base->len > 0 && !measurement->clash ? known_median(base) > 0 : !has_baseline)
        return LIMIT_ALREADY;
    return doubt_of(head, samples->spread * fabs(limit)) <= alpha ? LIMIT_CROSSED : LIMIT_UNPROVED;
}

bool limit_is_settled(const Measurement *measurement, double alpha)
{
    return limit_state_of(measurement, alpha, true) != LIMIT_UNPROVED;
}
