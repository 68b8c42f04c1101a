/* Verdicts from rounds in which both sides ran. */
#include "report/compare/evidence.h"

#include <math.h>

#include "report/stats/paired.h"
#include "report/stats/summary.h"

/* The rounds in which a measurement has a value on both sides. */
typedef struct {
    const Measurement *measurement;
    Scale scale;
    Pairs pairs;
    double *storage;
} Paired;

static Paired paired_of(const Measurement *measurement)
{
    const Samples *sides = measurement->sides;
    Scale scale = scale_of(measurement);
    size_t rounds = sides[SIDE_BASE].values->len, count = 0;
    double *base = g_new(double, 2 * rounds), *head = base + rounds;
    for (size_t i = 0; i < rounds; i++) {
        base[count] = scale_apply(scale, doubles_of(sides[SIDE_BASE].values)[i]);
        head[count] = scale_apply(scale, doubles_of(sides[SIDE_HEAD].values)[i]);
        count += isfinite(head[count] - base[count]) != 0;
    }
    return (Paired){ measurement, scale, { base, head, count, measurement->better == BETTER_HIGHER }, base };
}

static void paired_clear(Paired *paired)
{
    g_free(paired->storage);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Paired, paired_clear)

static bool is_noiseless(const Pairs *pairs)
{
    for (size_t i = 1; i < pairs->count; i++)
        if (pairs->base[i] != pairs->base[0] || pairs->head[i] != pairs->head[0])
            return false;
    return pairs->count > 1;
}

static bool is_time(const Measurement *measurement)
{
    return g_strcmp0(measurement->first->unit, "ns") == 0;
}

double timer_tick_ns(const SuiteMeasurements *suite)
{
    double least = INFINITY;
    for (unsigned i = 0; i < suite->measurements->len; i++) {
        const Measurement *measurement = suite->measurements->pdata[i];
        for (SideIndex side = 0; side < SIDE_COUNT && measurement_is_tested(measurement) && is_time(measurement);
             side++) {
            g_autoptr(GArray) values = known_values(measurement->sides[side].values);
            double tick = stats_tick(doubles_of(values), values->len);
            if (tick > 0)
                least = fmin(least, tick);
        }
    }
    return isfinite(least) ? least : 0;
}

static Finding unsupported_finding(const Measurement *measurement)
{
    Finding finding = finding_by_threshold(measurement, false);
    finding.evidence = EVIDENCE_PAIRED;
    finding.estimate.p = 1;
    finding.detectable = NAN;
    return finding;
}

static Finding test_pairs(const Paired *paired, PairedTest test, double alpha)
{
    Estimate estimate = paired_estimate(&paired->pairs, test, alpha);
    return finding_by_test(paired->measurement, paired->scale, EVIDENCE_PAIRED, estimate,
                           alpha * paired_alpha_share(test));
}

static Finding test_pairs_both_ways(const Paired *paired, double alpha)
{
    Finding finding = test_pairs(paired, PAIRED_MAIN, alpha);
    if (finding_is_flagged(&finding))
        return finding;
    Finding backup = test_pairs(paired, PAIRED_BACKUP, alpha);
    if (finding_is_flagged(&backup))
        return backup;
    finding.detectable = fmin(finding.detectable, backup.detectable);
    return finding;
}

Finding finding_from_pairs(const Measurement *measurement, double alpha, bool *assumes_normal)
{
    g_auto(Paired) paired = paired_of(measurement);
    alpha *= 1 - EARLY_LOOKS_SHARE;
    if (paired.pairs.count < 2)
        return unsupported_finding(measurement);
    if (is_noiseless(&paired.pairs))
        return finding_by_threshold(measurement, true);
    Finding finding = test_pairs_both_ways(&paired, alpha);
    *assumes_normal = !paired_is_exact(paired.pairs.count, alpha) && finding_verdict(&finding) != VERDICT_UNCHANGED;
    return finding;
}

bool pairs_are_settled(const Measurement *measurement, double alpha, double look_alpha)
{
    g_auto(Paired) paired = paired_of(measurement);
    alpha *= 1 - EARLY_LOOKS_SHARE;
    if (paired.pairs.count < FEWEST_SETTLED_PAIRS || is_noiseless(&paired.pairs))
        return paired.pairs.count >= FEWEST_SETTLED_PAIRS;
    Finding finding = test_pairs(&paired, PAIRED_MAIN, alpha);
    finding.alpha = look_alpha * paired_alpha_share(PAIRED_MAIN);
    if (finding_is_flagged(&finding))
        return look_alpha > 0 && finding_is_settled(&finding);
    if (!finding_is_settled(&finding))
        return false;
    /* The lack of a change stands once both tests agree. */
    Finding backup = test_pairs(&paired, PAIRED_BACKUP, alpha);
    return finding_verdict(&backup) == VERDICT_UNCHANGED;
}
