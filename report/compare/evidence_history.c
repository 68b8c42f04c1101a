/* Verdicts against stored runs. A run stands by its best launch, since noise only makes launches worse.
 *
 * It is a t-test of the head against the baseline's level. The noise is that of the moves between the recent runs,
 * without up to five jumps, or that among the head's three best launches if it is larger. */
#include "report/compare/evidence.h"

#include <math.h>

#include "report/stats/run_spread.h"
#include "report/stats/summary.h"

enum { RECENT_RUNS = 30, LEVEL_RUNS = 10 };

/* A run this many typical moves away from the baseline is on another level, or was disturbed. */
static const double level_width = 3;

/* In notable changes. A head this far above the better stored runs may be slower, or on a slow machine. */
static const double room_for_a_change = 1.5;

/* Values are in the measurement's scale, and turned so that more is worse. */
typedef struct {
    Scale scale;
    double sign;
} Worse;

/* Of the first `count` values that are known, times `factor`. The best of more would be better for that alone. */
static double best_of(Worse worse, const GArray *values, unsigned count, double factor)
{
    double best = NAN;
    for (unsigned i = 0; i < values->len && count > 0; i++) {
        best = fmin(best, worse.sign * scale_apply(worse.scale, doubles_of(values)[i] * factor));
        count -= isfinite(doubles_of(values)[i]) != 0;
    }
    return best;
}

/* Fills `bests`, newest first, and returns how many there are. */
static size_t recent_bests(const Measurement *measurement, const GPtrArray *runs, Worse worse, unsigned launches,
                           double bests[RECENT_RUNS])
{
    size_t count = 0;
    for (unsigned i = runs->len; i-- > 0 && count < RECENT_RUNS;) {
        const Result *result = result_set_find(runs->pdata[i], measurement->first->key);
        bests[count] =
            result ? best_of(worse, result->samples, launches, unit_factor(result->unit, measurement->first->unit))
                   : NAN;
        count += isfinite(bests[count]) != 0;
    }
    return count;
}

/* Where the benchmark stands on the baseline. */
typedef struct {
    double value;       /* the median of the latest runs that agree with the baseline */
    double best, worst; /* that it may really be; a change must be one from both */
    size_t runs;
} Level;

static Level level_of(const double *bests, size_t count, double move)
{
    double agreeing[LEVEL_RUNS];
    size_t runs = 0;
    for (size_t i = 0, strays = 0; i < MIN(count, LEVEL_RUNS) && strays < 2; i++) {
        strays = fabs(bests[i] - bests[0]) <= level_width * move ? 0 : strays + 1;
        if (strays == 0)
            agreeing[runs++] = bests[i];
    }
    double value = stats_median(agreeing, runs);
    /* One disturbed run as the baseline would make every pull request an improvement, until the next is stored. */
    return (Level){ value, fmin(value, bests[runs > 1 ? 0 : 1]), fmax(value, bests[0]), runs };
}

/* A head whose third best launch is far from its best met a noisy hour, and may not have reached its true best. */
static double distance_to_third_best(Worse worse, const Samples *head)
{
    g_autoptr(GArray) values = scale_samples(worse.scale, head);
    stats_sort((double *)values->data, values->len);
    unsigned last = values->len - 1, third = MIN(2, last);
    const double *sorted = doubles_of(values);
    return worse.sign > 0 ? sorted[third] - sorted[0] : sorted[last] - sorted[last - third];
}

bool history_leaves_room(const Measurement *measurement, const GPtrArray *history)
{
    if (!measurement_is_comparable(measurement) || !role_is_speed(measurement->first->role))
        return false;
    const GArray *head = measurement->sides[SIDE_HEAD].values;
    Worse worse = { scale_of(measurement), measurement->better == BETTER_HIGHER ? -1 : 1 };
    double bests[RECENT_RUNS];
    size_t count = recent_bests(measurement, history, worse, STORED_LAUNCHES, bests);
    stats_sort(bests, count);
    double room = log1p(room_for_a_change * notable_change(measurement_threshold(measurement)));
    return count > 0 && worse.scale.logarithmic && best_of(worse, head, G_MAXUINT, 1) - bests[count / 4] > room;
}

Finding finding_from_history(const Measurement *measurement, const GPtrArray *history, double alpha, bool *too_short)
{
    const Samples *head = &measurement->sides[SIDE_HEAD];
    Worse worse = { scale_of(measurement), measurement->better == BETTER_HIGHER ? -1 : 1 };
    unsigned launches = MIN(known_count(head->values), STORED_LAUNCHES);
    double bests[RECENT_RUNS];
    size_t count = recent_bests(measurement, history, worse, launches, bests);
    *too_short = count < FEWEST_STORED_RUNS;
    if (*too_short)
        return finding_from_samples(measurement, alpha);

    Uncertainty uncertainty = run_spread(bests, count);
    Level level = level_of(bests, count, uncertainty.error);
    /* A move is the difference of two runs, while the level is surer than one. */
    uncertainty.error =
        fmax(uncertainty.error, distance_to_third_best(worse, head)) * sqrt((1 + 1.0 / (double)level.runs) / 2);
    if (uncertainty.error == 0)
        return finding_by_threshold(measurement, true);

    /* Further launches can clear a slowdown, but not make an improvement. */
    double best =
        fmax(best_of(worse, head->values, G_MAXUINT, 1), fmin(best_of(worse, head->values, launches, 1), level.value));
    Estimate least = estimate_student(best - level.worst, uncertainty),
             most = estimate_student(best - level.best, uncertainty);
    double p = least.shift > 0 ? least.p : most.shift < 0 ? most.p : 1;
    Estimate estimate = { worse.sign * (best - level.value), worse.sign > 0 ? least.low : -most.high,
                          worse.sign > 0 ? most.high : -least.low, p, uncertainty };
    Finding finding = finding_by_test(measurement, worse.scale, EVIDENCE_HISTORY, estimate, alpha);
    finding.has_head_value = true;
    finding.head_value = worse.scale.logarithmic ? exp(worse.sign * best) : worse.sign * best;
    if (level.runs == 1 && least.shift < 0 && least.p <= alpha && p > alpha)
        finding.note = "it is no better than the run before the baseline, which may have been disturbed";
    return finding;
}
