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
    return error * sqrt(G_PI / 2); /* a median is that much less sure than a mean */
}

static Verdict verdict_on_shift(Finding finding, const Row *row, double shift)
{
    finding.estimate = estimate_student(shift, finding.estimate.uncertainty);
    return finding_verdict(&finding, row);
}

/* One disturbed run as the baseline would have every pull request called an improvement until the next is stored. */
static bool only_undoes_last_move(const Finding *finding, const Row *row, double last_move)
{
    return finding_verdict(finding, row) == VERDICT_IMPROVED &&
           verdict_on_shift(*finding, row, last_move) == VERDICT_REGRESSED &&
           verdict_on_shift(*finding, row, last_move + finding->estimate.shift) != VERDICT_IMPROVED;
}

static Finding judge_history(const Track *track, void *context)
{
    History *history = context;
    const Row *row = track->row;
    Finding bare = finding_by_threshold(row, true);
    double values[RECENT_RUNS];
    size_t count = recent_values(track, history->runs, bare.scale, values);
    if (count < FEWEST_RUNS) {
        history->too_short += row->primary;
        return finding_from_samples(track, history->alpha);
    }

    Uncertainty uncertainty = run_spread(values, count);
    uncertainty.error = fmax(uncertainty.error, launch_error(row, bare.scale));
    if (uncertainty.error == 0)
        return bare;
    Estimate estimate = estimate_student(bare.estimate.shift, uncertainty);
    Finding finding = finding_by_test(EVIDENCE_HISTORY, bare.scale, estimate, history->alpha);
    if (only_undoes_last_move(&finding, row, values[0] - values[1])) {
        finding.estimate.p = 1;
        finding.note = "it is no better than the run before the baseline, which may have been disturbed";
    }
    return finding;
}

void comparison_judge_history(Comparison *comparison, const GPtrArray *history, double alpha)
{
    History context = { .runs = history, .alpha = alpha };
    judge_rows(comparison, judge_history, &context);
    if (context.too_short == 0)
        return;
    g_autofree char *some = comparison_count_text(comparison, context.too_short);
    g_autofree char *doubt =
        g_strdup_printf("With fewer than %d stored runs of %s, the noise between runs is not known "
                        "yet and may be taken for a change.",
                        FEWEST_RUNS, some);
    /* A few new benchmarks in an old suite are no cause for a warning. */
    if (context.too_short < comparison_test_count(comparison))
        report_note(comparison->report, "%s", doubt);
    else
        report_warn(comparison->report, "%s", doubt);
}
