#include "report/compare/finding.h"

#include <math.h>

#include "report/stats/summary.h"

/* A change of exactly the threshold is not beyond it, whichever way the arithmetic rounds. */
static const double rounding = 1e-12;

Scale scale_of(const Measurement *measurement)
{
    for (SideIndex side = 0; side < SIDE_COUNT; side++)
        for (unsigned i = 0; i < measurement->sides[side].values->len; i++)
            if (doubles_of(measurement->sides[side].values)[i] <= 0)
                return (Scale){ .reference = fabs(known_median(measurement->sides[SIDE_BASE].values)) };
    return (Scale){ .logarithmic = true };
}

double scale_apply(Scale scale, double value)
{
    return scale.logarithmic ? log(value) : value;
}

GArray *scale_samples(Scale scale, const Samples *samples)
{
    GArray *values = known_values(samples->values);
    for (unsigned i = 0; i < values->len; i++)
        g_array_index(values, double, i) = scale_apply(scale, doubles_of(values)[i]);
    return values;
}

/* Infinite for any shift away from a baseline of zero. */
static double change_of(Scale scale, double shift)
{
    if (scale.logarithmic)
        return expm1(shift);
    return shift == 0 ? 0 : shift / scale.reference;
}

Finding finding_by_test(const Measurement *measurement, Scale scale, Evidence evidence, Estimate estimate, double alpha)
{
    return (Finding){ measurement, scale, evidence,
                      estimate,    alpha, .detectable = uncertainty_detectable(estimate.uncertainty, alpha) };
}

Finding finding_by_threshold(const Measurement *measurement, bool noiseless)
{
    Scale scale = scale_of(measurement);
    double shift = scale_apply(scale, known_median(measurement->sides[SIDE_HEAD].values)) -
                   scale_apply(scale, known_median(measurement->sides[SIDE_BASE].values));
    double bound = noiseless ? shift : NAN;
    return (Finding){ measurement, scale, EVIDENCE_THRESHOLD, .estimate = { shift, bound, bound, .p = 0 } };
}

/* False for NAN. */
static bool is_within_threshold(const Finding *finding, double shift)
{
    return fabs(change_of(finding->scale, shift)) <= finding->measurement->benchmark->policy.threshold + rounding;
}

bool finding_is_flagged(const Finding *finding)
{
    const Estimate *estimate = &finding->estimate;
    return estimate->p <= finding->alpha && !isnan(estimate->shift) && !is_within_threshold(finding, estimate->shift);
}

Verdict finding_verdict(const Finding *finding)
{
    const Estimate *estimate = &finding->estimate;
    if (finding_is_flagged(finding))
        return (estimate->shift > 0) == (finding->measurement->better == BETTER_HIGHER) ? VERDICT_IMPROVED
                                                                                        : VERDICT_REGRESSED;
    bool within = finding->evidence == EVIDENCE_THRESHOLD
                      ? is_within_threshold(finding, estimate->shift)
                      : is_within_threshold(finding, estimate->low) && is_within_threshold(finding, estimate->high);
    return within ? VERDICT_UNCHANGED : VERDICT_INCONCLUSIVE;
}

bool finding_is_settled(const Finding *finding)
{
    const Estimate *estimate = &finding->estimate;
    if (finding_is_flagged(finding))
        return !is_within_threshold(finding, estimate->shift > 0 ? estimate->low : estimate->high);
    return finding_verdict(finding) == VERDICT_UNCHANGED;
}

static double known_change(const Finding *finding, double shift)
{
    double change = change_of(finding->scale, shift);
    return isfinite(change) ? change : NAN;
}

/* On a machine with two speeds, one side's median can be a fast launch and the other's a slow one. Beside a change that
 * the pairs know better, those would only confuse, so both values then come from the median of all launches. */
static void reconcile_values(const Estimate *estimate, Row *row)
{
    static const double slack = 0.01;
    double apparent = log(row->head.value / row->base.value), half = exp(estimate->shift / 2);
    if (!(apparent < estimate->low - slack || apparent > estimate->high + slack))
        return;
    g_autoptr(GArray) pooled = known_values(row->base.values);
    g_autoptr(GArray) head = known_values(row->head.values);
    unsigned base_count = pooled->len;
    g_array_append_vals(pooled, head->data, head->len);
    for (unsigned i = 0; i < pooled->len; i++)
        g_array_index(pooled, double, i) *= i < base_count ? half : 1 / half;
    double middle = stats_median(doubles_of(pooled), pooled->len);
    row->base.value = middle / half;
    row->head.value = middle * half;
}

void finding_apply(const Finding *finding, Row *row)
{
    const Estimate *estimate = &finding->estimate;
    row->evidence = finding->evidence;
    row->verdict = finding_verdict(finding);
    row->change = known_change(finding, estimate->shift);
    row->low = known_change(finding, estimate->low);
    row->high = known_change(finding, estimate->high);
    row->detectable = known_change(finding, finding->detectable);
    if (row->detectable < row->threshold)
        row->detectable = row->threshold;
    if (!row->note)
        row->note = g_strdup(finding->note);

    if (finding->evidence == EVIDENCE_PAIRED && finding->scale.logarithmic)
        reconcile_values(estimate, row);

    double ratio = finding->scale.logarithmic ? exp(estimate->shift) : 1 + row->change;
    if (row->base.value > 0 && row->head.value > 0 && ratio > 0 && isnormal(ratio))
        row->relative = row->better == BETTER_HIGHER ? ratio : 1 / ratio;
}
