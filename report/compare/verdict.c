#include "report/compare/verdict.h"

#include <math.h>

#include "report/stats/summary.h"

/* A change of exactly the threshold is not beyond it, whichever way the arithmetic rounds. */
static const double rounding = 1e-12;

double side_median(const Side *side)
{
    g_autoptr(GArray) known = side_known_values(side);
    return stats_median((const double *)known->data, known->len);
}

static bool side_is_positive(const Side *side)
{
    for (unsigned i = 0; i < side->values->len; i++)
        if (g_array_index(side->values, double, i) <= 0)
            return false;
    return true;
}

Scale scale_of(const Row *row)
{
    if (side_is_positive(&row->base) && side_is_positive(&row->head))
        return (Scale){ .logarithmic = true, .reference = 1 };
    return (Scale){ .reference = fabs(side_median(&row->base)) };
}

double scale_apply(Scale scale, double value)
{
    return scale.logarithmic ? log(value) : value;
}

GArray *scale_side(Scale scale, const Side *side)
{
    GArray *values = side_known_values(side);
    for (unsigned i = 0; i < values->len; i++)
        g_array_index(values, double, i) = scale_apply(scale, g_array_index(values, double, i));
    return values;
}

/* Infinite for any shift away from a baseline of zero. */
static double change_of(Scale scale, double shift)
{
    if (scale.logarithmic)
        return expm1(shift);
    return shift == 0 ? 0 : shift / scale.reference;
}

Finding finding_by_threshold(const Row *row, bool noiseless)
{
    Scale scale = scale_of(row);
    double shift = scale_apply(scale, side_median(&row->head)) - scale_apply(scale, side_median(&row->base));
    double bound = noiseless ? shift : NAN;
    return (Finding){ EVIDENCE_THRESHOLD, scale, { shift, bound, bound, .significant = true, .detectable = 0 } };
}

static bool is_beyond_threshold(const Finding *finding, const Row *row, double shift)
{
    return fabs(change_of(finding->scale, shift)) > row->threshold + rounding;
}

Verdict finding_verdict(const Finding *finding, const Row *row)
{
    const Estimate *estimate = &finding->estimate;
    if (estimate->significant && is_beyond_threshold(finding, row, estimate->shift))
        return (estimate->shift > 0) == (row->better == BETTER_HIGHER) ? VERDICT_IMPROVED : VERDICT_REGRESSED;
    if (finding->evidence == EVIDENCE_THRESHOLD)
        return VERDICT_UNCHANGED;
    bool within =
        !is_beyond_threshold(finding, row, estimate->low) && !is_beyond_threshold(finding, row, estimate->high);
    return within && !isnan(estimate->low) ? VERDICT_UNCHANGED : VERDICT_INCONCLUSIVE;
}

bool finding_is_settled(const Finding *finding, const Row *row)
{
    const Estimate *estimate = &finding->estimate;
    Verdict verdict = finding_verdict(finding, row);
    if (verdict == VERDICT_UNCHANGED || verdict == VERDICT_INCONCLUSIVE)
        return verdict == VERDICT_UNCHANGED;
    return is_beyond_threshold(finding, row, estimate->shift > 0 ? estimate->low : estimate->high);
}

static double finite_or_nan(double value)
{
    return isfinite(value) ? value : NAN;
}

static void apply_finding(Row *row, const Finding *finding)
{
    const Estimate *estimate = &finding->estimate;
    row->evidence = finding->evidence;
    row->verdict = finding_verdict(finding, row);
    row->change = finite_or_nan(change_of(finding->scale, estimate->shift));
    row->low = finite_or_nan(change_of(finding->scale, estimate->low));
    row->high = finite_or_nan(change_of(finding->scale, estimate->high));
    double detectable = change_of(finding->scale, estimate->detectable);
    row->detectable = isfinite(detectable) ? fmax(detectable, row->threshold) : NAN;

    double ratio = finding->scale.logarithmic ? exp(estimate->shift) : 1 + row->change;
    if (row->base.value > 0 && row->head.value > 0 && isnormal(ratio) && ratio > 0)
        row->relative = row->better == BETTER_HIGHER ? ratio : 1 / ratio;
}

static void describe_side(Side *side, const SideFacts *facts)
{
    if (side->status != STATUS_OK)
        return;
    g_autoptr(GArray) known = side_known_values(side);
    side->value = stats_median((const double *)known->data, known->len);
    if (known->len > 1)
        side->noise =
            finite_or_nan(stats_standard_deviation((const double *)known->data, known->len) / fabs(side->value));
    else if (facts->spread > 0)
        side->noise = facts->spread;
}

static Verdict verdict_without_comparison(const Row *row)
{
    if (!row->head.present)
        return VERDICT_REMOVED;
    if (row->head.status != STATUS_OK)
        return row->head.status == STATUS_FAILED ? VERDICT_FAILED : VERDICT_SKIPPED;
    return !row->base.present || row->base.status == STATUS_FAILED ? VERDICT_ADDED : VERDICT_SKIPPED;
}

void judge_rows(Comparison *comparison, Judge *judge, const void *context)
{
    for (unsigned i = 0; i < comparison->tracks->len; i++) {
        const Track *track = comparison->tracks->pdata[i];
        if (!track_is_shown(track))
            continue;
        Row *row = track->row;
        describe_side(&row->base, &track->base);
        describe_side(&row->head, &track->head);
        if (track_is_comparable(track)) {
            Finding finding = judge(track, context);
            apply_finding(row, &finding);
        } else {
            row->verdict = verdict_without_comparison(row);
        }
    }
}
