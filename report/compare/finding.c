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
    return fabs(change_of(finding->scale, shift)) <= measurement_threshold(finding->measurement) + rounding ||
           (!finding->scale.logarithmic && fabs(shift) < measurement_policy(finding->measurement).min_change);
}

bool finding_is_flagged(const Finding *finding)
{
    const Estimate *estimate = &finding->estimate;
    return estimate->p <= finding->alpha && !isnan(estimate->shift) && !is_within_threshold(finding, estimate->shift);
}

double finding_worsening(const Finding *finding)
{
    return finding->measurement->better == BETTER_HIGHER ? -finding->estimate.shift : finding->estimate.shift;
}

bool finding_suggests_change(const Finding *finding)
{
    const Estimate *estimate = &finding->estimate;
    return estimate->low * estimate->high > 0 && !is_within_threshold(finding, estimate->shift);
}

bool finding_rules_out_notable_change(const Finding *finding)
{
    double notable = notable_change(measurement_threshold(finding->measurement));
    return fabs(change_of(finding->scale, finding->estimate.low)) <= notable &&
           fabs(change_of(finding->scale, finding->estimate.high)) <= notable;
}

bool finding_is_unremarkable(const Finding *finding)
{
    return is_within_threshold(finding, finding->estimate.shift) && finding_rules_out_notable_change(finding);
}

static bool is_multiple(double value, double step)
{
    return step > 0 && fabs(remainder(value, step)) < 1e-3 * step;
}

void finding_heed_resolution(Finding *finding, double tick_ns)
{
    const Measurement *measurement = finding->measurement;
    if (!(measurement->step > 0 || measurement->tick > 0 || tick_ns > 0) || !role_is_speed(measurement->first->role))
        return;
    double means[SIDE_COUNT], ranges[SIDE_COUNT], tick = measurement->tick > 0 ? measurement->tick : tick_ns;
    for (SideIndex side = 0; side < SIDE_COUNT; side++) {
        g_autoptr(GArray) values = known_values(measurement->sides[side].values);
        stats_sort((double *)values->data, values->len);
        means[side] = stats_mean(doubles_of(values), values->len);
        ranges[side] = doubles_of(values)[values->len - 1] - doubles_of(values)[0];
        if (!is_multiple(doubles_of(values)[0], tick) || !g_str_equal(measurement->first->unit, "ns"))
            tick = 0;
    }
    double step = fmax(measurement->step, tick), gap = means[SIDE_HEAD] - means[SIDE_BASE], one_step = step * 1.001;
    bool matters = step > measurement_threshold(measurement) * fabs(means[SIDE_BASE]) / 2;
    if (!matters || fmin(ranges[SIDE_BASE], ranges[SIDE_HEAD]) > 0 ||
        fmax(ranges[SIDE_BASE], ranges[SIDE_HEAD]) > one_step)
        return;

    /* The gap between two rounded readings is less than a step away from the true one. */
    Estimate *estimate = &finding->estimate;
    double base = scale_apply(finding->scale, means[SIDE_BASE]), lowest = means[SIDE_HEAD] - step;
    if (finding->scale.logarithmic)
        lowest = fmax(lowest, means[SIDE_HEAD] / 3);
    estimate->low = fmin(estimate->low, scale_apply(finding->scale, lowest) - base);
    estimate->high = fmax(estimate->high, scale_apply(finding->scale, means[SIDE_HEAD] + step) - base);
    finding->detectable = fmax(finding->detectable, scale_apply(finding->scale, means[SIDE_BASE] + 2 * step) - base);
    finding->coarse = fabs(gap) <= one_step;
    if (finding->coarse)
        estimate->p = 1;
    if (finding->coarse && gap != 0)
        finding->note = "one step of its timer or its last digit, which rounding alone can make";
}

void finding_heed_empty_loop(Finding *finding)
{
    const Measurement *measurement = finding->measurement;
    double base = known_median(measurement->sides[SIDE_BASE].values),
           head = known_median(measurement->sides[SIDE_HEAD].values);
    if (measurement->first->role != ROLE_TIME || fmin(base, head) < 0 || fmax(base, head) >= 1.0 / 3 || base == head)
        return;
    finding->estimate = (Estimate){ .p = 1 };
    finding->is_empty_loop = true;
    finding->note = "under one cycle, as when the compiler has removed the work";
}

Verdict finding_verdict(const Finding *finding)
{
    const Estimate *estimate = &finding->estimate;
    if (finding_is_flagged(finding))
        return (estimate->shift > 0) == (finding->measurement->better == BETTER_HIGHER) ? VERDICT_IMPROVED
                                                                                        : VERDICT_REGRESSED;
    bool within = finding->evidence == EVIDENCE_THRESHOLD && isnan(estimate->low)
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

/* The two values must give the change. But pairs know a change better than two medians do: on a machine with two
 * speeds, one can be a fast launch and the other a slow one. So both values come from the median of all launches. */
static void reconcile_values(const Finding *finding, Row *row)
{
    double shift = finding->estimate.shift, middle = NAN;
    bool logarithmic = finding->scale.logarithmic;
    if (finding->has_head_value) {
        middle = scale_apply(finding->scale, finding->head_value) - shift / 2;
    } else if (finding->evidence == EVIDENCE_PAIRED && logarithmic &&
               fabs(log(row->head.value / row->base.value) - shift) > rounding) {
        g_autoptr(GArray) pooled = scale_samples(finding->scale, &finding->measurement->sides[SIDE_BASE]);
        g_autoptr(GArray) head = scale_samples(finding->scale, &finding->measurement->sides[SIDE_HEAD]);
        unsigned base_count = pooled->len;
        g_array_append_vals(pooled, head->data, head->len);
        for (unsigned i = 0; i < pooled->len; i++)
            g_array_index(pooled, double, i) += i < base_count ? shift / 2 : -shift / 2;
        middle = stats_median(doubles_of(pooled), pooled->len);
    } else if (finding->evidence == EVIDENCE_PAIRED && !logarithmic) {
        row->head.value = row->base.value + shift;
    }
    if (!isnan(middle)) {
        row->base.value = logarithmic ? exp(middle - shift / 2) : middle - shift / 2;
        row->head.value = finding->has_head_value ? finding->head_value : exp(middle + shift / 2);
    }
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

    row->coarse = finding->coarse;
    reconcile_values(finding, row);

    double ratio = finding->scale.logarithmic ? exp(estimate->shift) : 1 + row->change;
    if (row->base.value > 0 && row->head.value > 0 && ratio > 0 && isnormal(ratio))
        row->relative = row->better == BETTER_HIGHER ? ratio : 1 / ratio;
}
