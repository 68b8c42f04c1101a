#include "report/compare/finding.h"

#include <math.h>

#include "report/compare/tracks.h"
#include "report/stats/summary.h"

/* A change of exactly the threshold is not beyond it, whichever way the arithmetic rounds. */
static const double rounding = 1e-12;

static bool side_is_positive(const Side *side)
{
    for (unsigned i = 0; i < side->values->len; i++)
        if (doubles_of(side->values)[i] <= 0)
            return false;
    return true;
}

Scale scale_of(const Row *row)
{
    if (side_is_positive(&row->base) && side_is_positive(&row->head))
        return (Scale){ .logarithmic = true };
    g_autoptr(GArray) base = side_known_values(&row->base);
    return (Scale){ .reference = fabs(stats_median(doubles_of(base), base->len)) };
}

double scale_apply(Scale scale, double value)
{
    return scale.logarithmic ? log(value) : value;
}

GArray *scale_side(Scale scale, const Side *side)
{
    GArray *values = side_known_values(side);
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

Finding finding_by_test(Evidence evidence, Scale scale, Estimate estimate, double alpha)
{
    return (Finding){ evidence, scale, estimate, alpha,
                      .detectable = uncertainty_detectable(estimate.uncertainty, alpha) };
}

Finding finding_by_threshold(const Row *row, bool noiseless)
{
    Scale scale = scale_of(row);
    double shift = scale_apply(scale, row->head.value) - scale_apply(scale, row->base.value);
    double bound = noiseless ? shift : NAN;
    return (Finding){ .evidence = EVIDENCE_THRESHOLD, .scale = scale, .estimate = { shift, bound, bound, .p = 0 } };
}

/* False for NAN. */
static bool is_within_threshold(const Finding *finding, const Row *row, double shift)
{
    return fabs(change_of(finding->scale, shift)) <= row->threshold + rounding;
}

bool finding_is_flagged(const Finding *finding, const Row *row)
{
    const Estimate *estimate = &finding->estimate;
    return estimate->p <= finding->alpha && !isnan(estimate->shift) &&
           !is_within_threshold(finding, row, estimate->shift);
}

Verdict finding_verdict(const Finding *finding, const Row *row)
{
    const Estimate *estimate = &finding->estimate;
    if (finding_is_flagged(finding, row))
        return (estimate->shift > 0) == (row->better == BETTER_HIGHER) ? VERDICT_IMPROVED : VERDICT_REGRESSED;
    bool within = finding->evidence == EVIDENCE_THRESHOLD ? is_within_threshold(finding, row, estimate->shift)
                                                          : is_within_threshold(finding, row, estimate->low) &&
                                                                is_within_threshold(finding, row, estimate->high);
    return within ? VERDICT_UNCHANGED : VERDICT_INCONCLUSIVE;
}

bool finding_is_settled(const Finding *finding, const Row *row)
{
    const Estimate *estimate = &finding->estimate;
    if (finding_is_flagged(finding, row))
        return !is_within_threshold(finding, row, estimate->shift > 0 ? estimate->low : estimate->high);
    return finding_verdict(finding, row) == VERDICT_UNCHANGED;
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
    g_autoptr(GArray) pooled = side_known_values(&row->base);
    g_autoptr(GArray) head = side_known_values(&row->head);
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
    row->verdict = finding_verdict(finding, row);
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
