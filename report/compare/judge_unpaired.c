/* Verdicts on sides that were measured at different times: from their samples, or from the history of stored runs. */
#include "report/compare/verdict.h"

#include <math.h>

#include "report/stats/distributions.h"
#include "report/stats/summary.h"

/* A stated spread says nothing of how many samples it came from, so a change must exceed this many of them. */
static const double stated_deviations = 3;

enum { RECENT_RUNS = 40, FEWEST_RUNS = 6 };

/* Welch's test is of the means, while the change shown is between the medians. Both must point the same way. */
static Estimate estimate_from_samples(const Row *row, const Finding *bare, double alpha)
{
    g_autoptr(GArray) base = scale_side(bare->scale, &row->base), head = scale_side(bare->scale, &row->head);
    const double *a = (const double *)base->data, *b = (const double *)head->data;
    Estimate estimate = estimate_student(stats_mean(b, head->len) - stats_mean(a, base->len),
                                         uncertainty_welch(a, base->len, b, head->len), alpha);
    estimate.significant &= estimate.shift * bare->estimate.shift > 0;
    estimate.shift = bare->estimate.shift;
    estimate.low = fmin(estimate.low, estimate.shift);
    estimate.high = fmax(estimate.high, estimate.shift);
    return estimate;
}

static double deviation_of(const Side *side, Scale scale)
{
    return scale.logarithmic ? side->noise : side->noise * fabs(side->value);
}

/* A side that states no spread is taken to be as noisy as the other. */
static Estimate estimate_from_spread(const Row *row, const Finding *bare)
{
    double base = deviation_of(&row->base, bare->scale), head = deviation_of(&row->head, bare->scale);
    Uncertainty uncertainty = { hypot(isnan(base) ? head : base, isnan(head) ? base : head), INFINITY };
    return estimate_student(bare->estimate.shift, uncertainty, normal_p(stated_deviations));
}

static Finding judge_samples(const Track *track, const void *alpha)
{
    const Row *row = track->row;
    bool repeated = row->base.values->len > 1 && row->head.values->len > 1;
    Finding finding = finding_by_threshold(row, repeated);
    if (!(row->base.noise > 0) && !(row->head.noise > 0))
        return finding;
    finding.evidence = EVIDENCE_SAMPLES;
    finding.estimate =
        repeated ? estimate_from_samples(row, &finding, *(const double *)alpha) : estimate_from_spread(row, &finding);
    return finding;
}

void comparison_judge_samples(Comparison *comparison, double alpha)
{
    judge_rows(comparison, judge_samples, &alpha);
}

typedef struct {
    const GPtrArray *runs;
    double alpha;
} History;

static Finding judge_history(const Track *track, const void *context)
{
    const History *history = context;
    Finding finding = finding_by_threshold(track->row, true);
    double steps[RECENT_RUNS], later = NAN;
    size_t count = 0;
    for (unsigned i = history->runs->len; i-- > 0 && count < RECENT_RUNS;) {
        double value = scale_apply(finding.scale, track_value_in(track, history->runs->pdata[i]));
        if (isfinite(value - later))
            steps[count++] = fabs(value - later);
        if (isfinite(value))
            later = value;
    }
    double error = 1.4826 * stats_median(steps, count);
    if (count + 1 < FEWEST_RUNS || error == 0)
        return judge_samples(track, &history->alpha);
    finding.evidence = EVIDENCE_HISTORY;
    finding.estimate =
        estimate_student(finding.estimate.shift, (Uncertainty){ error, 0.4 * (double)count }, history->alpha);
    return finding;
}

void comparison_judge_history(Comparison *comparison, const GPtrArray *history, double alpha)
{
    judge_rows(comparison, judge_history, &(History){ history, alpha });
}
