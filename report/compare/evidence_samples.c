/* Verdicts on sides that were measured at different times, from the spread within each. */
#include "report/compare/evidence.h"

#include <math.h>

#include "report/stats/distributions.h"
#include "report/stats/summary.h"

/* A stated spread says nothing of how many samples it came from, so a change must exceed this many of them. */
static const double stated_deviations = 3;

/* Welch's test is of the means, while the change shown is between the medians. Both must point the same way. */
static Estimate estimate_from_samples(const Samples *sides, Scale scale, double shift)
{
    g_autoptr(GArray) base = scale_samples(scale, &sides[SIDE_BASE]);
    g_autoptr(GArray) head = scale_samples(scale, &sides[SIDE_HEAD]);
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
static double deviation_of(const Samples *samples, Scale scale)
{
    if (scale.logarithmic)
        return samples_noise(samples);
    g_autoptr(GArray) values = known_values(samples->values);
    return values->len > 1 ? stats_standard_deviation(doubles_of(values), values->len)
                           : samples_noise(samples) * fabs(known_median(values));
}

Finding finding_from_samples(const Measurement *measurement, double alpha)
{
    const Samples *sides = measurement->sides;
    bool repeated = known_count(sides[SIDE_BASE].values) > 1 && known_count(sides[SIDE_HEAD].values) > 1;
    Finding bare = finding_by_threshold(measurement, repeated);
    double base = deviation_of(&sides[SIDE_BASE], bare.scale), head = deviation_of(&sides[SIDE_HEAD], bare.scale);
    if (!(base > 0) && !(head > 0))
        return bare;
    double shift = bare.estimate.shift;
    if (repeated)
        return finding_by_test(measurement, bare.scale, EVIDENCE_SAMPLES,
                               estimate_from_samples(sides, bare.scale, shift), alpha);

    /* A side that gives no spread is taken to be as noisy as the other. */
    Uncertainty stated = { hypot(isnan(base) ? head : base, isnan(head) ? base : head), INFINITY };
    return finding_by_test(measurement, bare.scale, EVIDENCE_SAMPLES, estimate_student(shift, stated),
                           normal_p(stated_deviations));
}
