/* Verdicts on sides that were measured at different times, from the spread within each. */
#include "report/compare/judge.h"

#include <math.h>

#include "report/stats/distributions.h"
#include "report/stats/summary.h"

/* A stated spread says nothing of how many samples it came from, so a change must exceed this many of them. */
static const double stated_deviations = 3;

/* Welch's test is of the means, while the change shown is between the medians. Both must point the same way. */
static Estimate estimate_from_samples(const Row *row, Scale scale, double shift)
{
    g_autoptr(GArray) base = scale_side(scale, &row->base);
    g_autoptr(GArray) head = scale_side(scale, &row->head);
    Estimate estimate =
        estimate_student(stats_mean(doubles_of(head), head->len) - stats_mean(doubles_of(base), base->len),
                         uncertainty_welch(doubles_of(base), base->len, doubles_of(head), head->len));
    if (estimate.shift * shift <= 0)
        estimate.p = 1;
    estimate.shift = shift;
    estimate.low = fmin(estimate.low, shift);
    estimate.high = fmax(estimate.high, shift);
    return estimate;
}

/* In the scale's terms; NAN when the side gives none. */
static double deviation_of(const Side *side, Scale scale)
{
    if (scale.logarithmic)
        return side->noise;
    g_autoptr(GArray) values = side_known_values(side);
    return values->len > 1 ? stats_standard_deviation(doubles_of(values), values->len)
                           : side->noise * fabs(side->value);
}

Finding finding_from_samples(const Track *track, double alpha)
{
    const Row *row = track->row;
    bool repeated = side_known_count(&row->base) > 1 && side_known_count(&row->head) > 1;
    Finding bare = finding_by_threshold(row, repeated);
    double base = deviation_of(&row->base, bare.scale), head = deviation_of(&row->head, bare.scale);
    if (!(base > 0) && !(head > 0))
        return bare;
    double shift = bare.estimate.shift;
    if (repeated)
        return finding_by_test(EVIDENCE_SAMPLES, bare.scale, estimate_from_samples(row, bare.scale, shift), alpha);

    /* A side that gives no spread is taken to be as noisy as the other. */
    Uncertainty stated = { hypot(isnan(base) ? head : base, isnan(head) ? base : head), INFINITY };
    return finding_by_test(EVIDENCE_SAMPLES, bare.scale, estimate_student(shift, stated), normal_p(stated_deviations));
}

static Finding judge_samples(const Track *track, void *alpha)
{
    return finding_from_samples(track, *(double *)alpha);
}

void comparison_judge_samples(Comparison *comparison, double alpha)
{
    judge_rows(comparison, judge_samples, &alpha);
}
