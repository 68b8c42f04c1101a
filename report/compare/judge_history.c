/* Verdicts against a stored run, from how much each benchmark moved between the runs before it. */
#include "report/compare/judge.h"

#include <math.h>

#include "report/stats/run_spread.h"
#include "report/stats/summary.h"

enum { RECENT_RUNS = 30, FEWEST_RUNS = 5 };

typedef struct {
    const GPtrArray *runs;
    double alpha;
    unsigned too_short; /* deciding rows that had too few runs */
} History;

/* Fills `values`, newest first, and returns how many there are. */
static size_t recent_values(const Track *track, const GPtrArray *runs, Scale scale, double values[RECENT_RUNS])
{
    size_t count = 0;
    for (unsigned i = runs->len; i-- > 0 && count < RECENT_RUNS;) {
        values[count] = scale_apply(scale, track_value_in(track, runs->pdata[i]));
        count += isfinite(values[count]) != 0;
    }
    return count;
}

/* The error that the launches of these two runs show by themselves, which is larger when one met a noisy hour. */
static double launch_error(const Row *row, Scale scale)
{
    const Side *sides[] = { &row->base, &row->head };
    double error = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        g_autoptr(GArray) values = scale_side(scale, sides[i]);
        if (values->len > 1)
            error = hypot(error, stats_standard_deviation(doubles_of(values), values->len) / sqrt(values->len));
    }
    return error;
}

/* One bad run as the baseline would have every pull request called an improvement, until the next is stored. */
static void doubt_recovery(Finding *finding, const Row *row, const double *values)
{
    if (finding_verdict(finding, row) != VERDICT_IMPROVED)
        return;
    Finding against_earlier = *finding;
    double shift = values[0] + finding->estimate.shift - values[1];
    against_earlier.estimate = estimate_student(shift, finding->estimate.uncertainty);
    Finding last_move = *finding;
    last_move.estimate = estimate_student(values[0] - values[1], finding->estimate.uncertainty);
    if (finding_verdict(&last_move, row) == VERDICT_REGRESSED &&
        finding_verdict(&against_earlier, row) != VERDICT_IMPROVED) {
        finding->estimate.p = 1;
        finding->note = "it is no better than the run before the baseline, which may have been disturbed";
    }
}

static Finding judge_history(const Track *track, void *context)
{
    History *history = context;
    const Row *row = track->row;
    Finding finding = finding_by_threshold(row, true);
    double values[RECENT_RUNS];
    size_t count = recent_values(track, history->runs, finding.scale, values);
    if (count < FEWEST_RUNS) {
        history->too_short += row->primary;
        return finding_from_samples(track, history->alpha);
    }

    Uncertainty uncertainty = run_spread(values, count);
    uncertainty.error = fmax(uncertainty.error, launch_error(row, finding.scale));
    if (uncertainty.error == 0)
        return finding;
    finding.evidence = EVIDENCE_HISTORY;
    finding.estimate = estimate_student(finding.estimate.shift, uncertainty);
    finding.alpha = history->alpha;
    doubt_recovery(&finding, row, values);
    return finding;
}

void comparison_judge_history(Comparison *comparison, const GPtrArray *history, double alpha)
{
    History context = { .runs = history, .alpha = alpha };
    judge_rows(comparison, judge_history, &context);
    if (context.too_short == 0)
        return;
    g_autofree char *some = comparison_count_text(comparison, context.too_short);
    (context.too_short == comparison_test_count(comparison) ? report_warn : report_note)(
        comparison->report,
        "With fewer than %d stored runs of %s, the noise between runs is not known yet and may be taken for a change.",
        FEWEST_RUNS, some);
}
