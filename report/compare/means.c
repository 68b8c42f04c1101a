#include "report/compare/means.h"

#include <math.h>

#include "report/compare/evidence.h"
#include "report/stats/summary.h"
#include "report/util/text.h"

/* In notable changes, so usually 15% and 25%: a mean is calm when it seems no worse than the first, and is known to be
 * no worse than the second. */
static const double calm_estimate = 1.5, calm_bound = 2.5;

/* From a difference in time, as a share of the baseline's, to a shift of the logarithm in the measurement's unit. */
static double shift_of(const Measurement *means, double share)
{
    return (means->better == BETTER_HIGHER ? -1 : 1) * log(fmax(1 + share, 1e-3));
}

/* A t-test of the times themselves. Logarithms and ranks would discount the rare slow launch that this is to find.
 * Under the coin, heavy tails only make it more cautious. */
static Finding test_sums(const Measurement *means, double alpha)
{
    const GArray *base = means->sides[SIDE_BASE].values, *head = means->sides[SIDE_HEAD].values;
    g_autofree double *differences = g_new(double, base->len);
    double power = means->better == BETTER_HIGHER ? -1 : 1, total = 0;
    size_t count = 0;
    for (unsigned i = 0; i < MIN(base->len, head->len); i++) {
        double before = pow(doubles_of(base)[i], power), after = pow(doubles_of(head)[i], power);
        if (isfinite(after - before) && before > 0 && after > 0) {
            differences[count++] = after - before;
            total += before;
        }
    }
    double n = (double)count, typical = total / n;
    Estimate shares = { .shift = count > 0 ? differences[0] / typical : NAN, NAN, NAN, .p = 1 };
    if (count > 1) {
        double error = fmax(stats_standard_deviation(differences, count) / typical / sqrt(n), 1e-9);
        shares = estimate_student(stats_mean(differences, count) / typical, (Uncertainty){ error, n - 1 });
    }
    double low = count > 1 ? shift_of(means, shares.low) : NAN, high = count > 1 ? shift_of(means, shares.high) : NAN;
    Estimate shifts = { count > 0 ? shift_of(means, shares.shift) : NAN, fmin(low, high), fmax(low, high), shares.p,
                        shares.uncertainty };
    return (Finding){ means, { .logarithmic = true }, EVIDENCE_PAIRED, shifts, alpha, .detectable = NAN };
}

/* The shift that is so many notable changes. */
static double notable_shift(const Finding *finding, double times)
{
    return log1p(times * notable_change(measurement_threshold(finding->measurement)));
}

static bool is_clearly_worse(const Finding *finding, double beyond)
{
    return finding_is_flagged(finding) && finding_worsening(finding) > beyond + notable_shift(finding, 1);
}

static bool seems_worse(const Finding *finding, double beyond)
{
    return finding_worsening(finding) > beyond + notable_shift(finding, calm_estimate);
}

static bool is_calm(const Finding *finding, double beyond)
{
    double worst = finding->measurement->better == BETTER_HIGHER ? -finding->estimate.low : finding->estimate.high;
    return !seems_worse(finding, beyond) && worst <= beyond + notable_shift(finding, calm_bound);
}

/* Two sets of launches get two tests each. As only a slowdown counts, each test may be at twice its share. */
static Finding weigh(const SuiteMeasurements *suite, const Measurement *means, double alpha)
{
    bool unused = false;
    alpha *= MEANS_SHARE / (1 - MEANS_SHARE) / 2;
    if (suite->history->len > 0)
        return finding_from_history(means, suite->history, alpha, &unused);
    Finding sums = test_sums(means, alpha * (1 - EARLY_LOOKS_SHARE));
    if (is_clearly_worse(&sums, 0) || is_calm(&sums, 0))
        return sums;
    /* A few disturbed launches can hide from the sums what all the others show. */
    Finding ranks = finding_from_pairs(means, alpha, &unused);
    return is_clearly_worse(&ranks, 0) ? ranks : sums;
}

/* Over the launches that gave `measurement`. NULL when it has none that can be compared. */
static const Measurement *own_means(const SuiteMeasurements *suite, const Measurement *measurement)
{
    const Measurement *timed = suite->launches.shares_cpu ? measurement : measurement_wall_time(measurement);
    bool has_means = measurement->decides && timed && timed->means && suite->history->len == 0 && suite->max_rounds > 1;
    return has_means && measurement_is_comparable(timed->means) && scale_of(timed).logarithmic ? timed->means : NULL;
}

static const Measurement *plain_means(const Measurement *measurement)
{
    return measurement->decides && measurement == benchmark_decider(measurement->benchmark) &&
                   measurement_wall_time(measurement)
               ? measurement->benchmark->plain
               : NULL;
}

bool mean_is_settled(const SuiteMeasurements *suite, const Measurement *measurement, double look_alpha)
{
    const Measurement *means = own_means(suite, measurement);
    if (!means)
        return true;
    Finding finding = test_sums(means, look_alpha * MEANS_SHARE / (1 - MEANS_SHARE) / 2);
    bool is_suspect = finding_suggests_change(&finding) && finding_worsening(&finding) > notable_shift(&finding, 1);
    return (look_alpha > 0 && is_clearly_worse(&finding, 0)) || (is_calm(&finding, 0) && !is_suspect);
}

/* Its launches are so short, or so confined, that their mean may lack a cost. */
static bool is_out_of_reach(const SuiteMeasurements *suite, const Measurement *measurement)
{
    const Measurement *plain = plain_means(measurement), *timed = measurement_wall_time(measurement);
    if (!measurement->decides || !timed || !suite->has_all_means || !measurement_is_comparable(measurement))
        return false;
    return plain && known_count(plain->sides[SIDE_HEAD].values) > 0 ? plain->is_brief : timed->is_brief;
}

static void show_mean(const Finding *mean, Row *row)
{
    const Measurement *means = mean->measurement;
    text_replace(&row->note, g_strdup_printf("mean; best %+.1f%%", 100 * row->change));
    Side *sides[] = { &row->base, &row->head };
    for (SideIndex side = 0; side < SIDE_COUNT; side++) {
        const GArray *values = means->sides[side].values;
        g_array_append_vals(g_array_set_size(sides[side]->values, 0), values->data, values->len);
        sides[side]->value = known_median(values);
        sides[side]->noise = samples_noise(&means->sides[side]);
    }
    double base = row->base.value;
    finding_apply(mean, row);
    /* The middle of all launches would not do: the baseline did not have the head's slow ones. */
    if (mean->evidence == EVIDENCE_PAIRED) {
        row->base.value = base;
        row->head.value = base * (1 + row->change);
    }
    row->layout = false;
    row->mean = MEAN_SHOWN;
}

void means_apply(const SuiteMeasurements *suite, const Finding *main, double alpha, Row *row)
{
    const Measurement *measurement = main->measurement, *plain = plain_means(measurement);
    const Measurement *sets[] = { own_means(suite, measurement), plain };
    if (main->coarse || main->is_empty_loop)
        return;
    /* What is flagged already, or put down to layout, is not found a second time. */
    double explained = row->verdict == VERDICT_REGRESSED || row->layout ? fmax(0, finding_worsening(main)) : 0;
    bool is_brief = is_out_of_reach(suite, measurement), is_unknown = is_brief, is_better = true, is_clear = false;
    Finding worst = { 0 };
    for (size_t i = 0; i < G_N_ELEMENTS(sets); i++) {
        if (!sets[i] || !measurement_is_comparable(sets[i])) {
            /* Older stored runs have none, and serve as they did. */
            is_unknown |= sets[i] && suite->history->len == 0;
            continue;
        }
        Finding finding = weigh(suite, sets[i], alpha);
        bool is_flagged = is_clearly_worse(&finding, explained);
        is_unknown |= !is_calm(&finding, explained) && (suite->history->len == 0 || !isnan(finding.estimate.low));
        is_better &= finding_worsening(&finding) < 0;
        if (!worst.measurement || is_flagged > is_clear ||
            (is_flagged == is_clear && finding_worsening(&finding) > finding_worsening(&worst)))
            worst = finding;
        is_clear |= is_flagged;
    }
    row->mean = is_brief ? MEAN_BRIEF : is_unknown ? MEAN_UNKNOWN : worst.measurement ? MEAN_CALM : MEAN_NONE;
    if (is_clear || (worst.measurement && row->verdict != VERDICT_REGRESSED && seems_worse(&worst, explained))) {
        show_mean(&worst, row);
        row->verdict = is_clear ? VERDICT_REGRESSED : VERDICT_INCONCLUSIVE;
    } else if (row->verdict == VERDICT_IMPROVED && (is_unknown || !is_better)) {
        row->verdict = VERDICT_INCONCLUSIVE;
        text_replace(&row->note, g_strdup("mean not better"));
    } else if (row->verdict == VERDICT_UNCHANGED && is_unknown) {
        row->verdict = VERDICT_INCONCLUSIVE;
    }
}
