/* Verdicts against a stored run, from how much each benchmark moved between the runs before it. */
#include "report/compare/evidence.h"

#include <math.h>

#include "report/stats/run_spread.h"
#include "report/stats/summary.h"

enum { RECENT_RUNS = 30 };

/* Fills `values`, newest first, and returns how many there are. */
static size_t recent_values(const Measurement *measurement, const GPtrArray *runs, Scale scale,
                            double values[RECENT_RUNS])
{
    size_t count = 0;
    for (unsigned i = runs->len; i-- > 0 && count < RECENT_RUNS;) {
        values[count] = scale_apply(scale, measurement_value_in(measurement, runs->pdata[i]));
        count += isfinite(values[count]) != 0;
    }
    return count;
}

/* The error that the launches of these two runs show by themselves, which is larger when one met a noisy hour. */
static double launch_error(const Measurement *measurement, Scale scale)
{
    double error = 0;
    for (SideIndex side = 0; side < SIDE_COUNT; side++) {
        g_autoptr(GArray) values = scale_samples(scale, &measurement->sides[side]);
        if (values->len > 1)
            error = hypot(error, stats_standard_deviation(doubles_of(values), values->len) / sqrt(values->len));
    }
    return error * sqrt(G_PI / 2); /* a median is that much less sure than a mean */
}

static Verdict verdict_on_shift(Finding finding, double shift)
{
    finding.estimate = estimate_student(shift, finding.estimate.uncertainty);
    return finding_verdict(&finding);
}

/* One disturbed run as the baseline would have every pull request called an improvement until the next is stored. */
static bool only_undoes_last_move(const Finding *finding, double last_move)
{
    return finding_verdict(finding) == VERDICT_IMPROVED && verdict_on_shift(*finding, last_move) == VERDICT_REGRESSED &&
           verdict_on_shift(*finding, last_move + finding->estimate.shift) != VERDICT_IMPROVED;
}

Finding finding_from_history(const Measurement *measurement, const GPtrArray *history, double alpha, bool *too_short)
{
    Finding bare = finding_by_threshold(measurement, true);
    double values[RECENT_RUNS];
    size_t count = recent_values(measurement, history, bare.scale, values);
    *too_short = count < FEWEST_STORED_RUNS;
    if (*too_short)
        return finding_from_samples(measurement, alpha);

    Uncertainty uncertainty = run_spread(values, count);
    uncertainty.error = fmax(uncertainty.error, launch_error(measurement, bare.scale));
    if (uncertainty.error == 0)
        return bare;
    Estimate estimate = estimate_student(bare.estimate.shift, uncertainty);
    Finding finding = finding_by_test(measurement, bare.scale, EVIDENCE_HISTORY, estimate, alpha);
    if (only_undoes_last_move(&finding, values[0] - values[1])) {
        finding.estimate.p = 1;
        finding.note = "it is no better than the run before the baseline, which may have been disturbed";
    }
    return finding;
}
