#include "report/compare/rounds.h"

#include <math.h>

#include "report/compare/evidence.h"
#include "report/stats/paired.h"
#include "report/stats/summary.h"

enum { LEAST_LOOK_GAP = 4, FEWEST_SCREENING_ROUNDS = 6, MOST_ROUNDS_AGAINST_STORED = 3 * STORED_LAUNCHES };

/* A fresh coin for each round is what makes the rank tests exact. A run too short for them reverses every other round
 * instead, since a few coins often all fall alike, and the cost of going second would then pass for a change. */
SideIndex rounds_draw_first(Rounds *rounds, const SuiteMeasurements *suite, GRand *random)
{
    bool reverses = suite->max_rounds < PAIRED_FEWEST_EXACT && suite->details->rounds % 2 == 1;
    rounds->head_went_first = reverses ? !rounds->head_went_first : g_rand_boolean(random);
    return rounds->head_went_first ? SIDE_HEAD : SIDE_BASE;
}

/* The k-th look that could reach its share gets 1 / (k (k + 1)) of the early share; those add up to one. A look with
 * too few rounds for that gets nothing, and can only find that nothing changed. */
static double spend_alpha(Rounds *rounds, unsigned done, double alpha)
{
    double k = rounds->spent + 1, share = alpha * EARLY_LOOKS_SHARE / (k * (k + 1));
    if (!paired_is_exact(done, share))
        return 0;
    rounds->spent++;
    return share;
}

/* One that fails on both sides, more often on the head, may yet turn out to fail far more often there. */
static bool failure_is_undecided(const Measurement *measurement)
{
    return measurement_is_shown(measurement) &&
           measurement->sides[SIDE_HEAD].failures > measurement->sides[SIDE_BASE].failures &&
           !measurement_fails_more(measurement);
}

static bool has_undecided_failure(const SuiteMeasurements *suite)
{
    for (unsigned i = 0; i < suite->measurements->len && suite->history->len == 0; i++)
        if (failure_is_undecided(suite->measurements->pdata[i]))
            return true;
    return false;
}

static bool looks_worse_than_stored(const SuiteMeasurements *suite, double alpha)
{
    for (unsigned i = 0; i < suite->measurements->len; i++) {
        if (!measurement_is_tested(suite->measurements->pdata[i]))
            continue;
        bool too_short = false;
        Finding finding = finding_from_history(suite->measurements->pdata[i], suite->history, alpha, &too_short);
        if (finding.evidence == EVIDENCE_HISTORY && finding_worsening(&finding) > 0 &&
            finding_suggests_change(&finding))
            return true;
    }
    return false;
}

bool rounds_suggest_layout(const SuiteMeasurements *suite)
{
    for (unsigned i = 0; i < suite->measurements->len; i++) {
        if (!measurement_is_tested(suite->measurements->pdata[i]))
            continue;
        bool assumes_normal = false;
        Finding finding = finding_from_pairs(suite->measurements->pdata[i], INTERVAL_MISS_RATE, &assumes_normal);
        if (finding_suggests_change(&finding) && fabs(finding.estimate.shift) < suite->layout_reach)
            return true;
    }
    return false;
}

static bool seems_far_worse(const Measurement *measurement)
{
    if (!measurement_is_tested(measurement))
        return false;
    Finding finding = finding_by_threshold(measurement, false);
    return finding.scale.logarithmic &&
           finding_worsening(&finding) > log1p(notable_change(measurement->benchmark->policy.threshold));
}

bool rounds_suggest_large_slowdown(const SuiteMeasurements *suite)
{
    for (unsigned i = 0; i < suite->measurements->len; i++)
        if (seems_far_worse(suite->measurements->pdata[i]))
            return true;
    return false;
}

bool rounds_repeat_exactly(const SuiteMeasurements *suite)
{
    for (unsigned i = 0; i < suite->measurements->len; i++) {
        for (SideIndex side = 0; side < SIDE_COUNT; side++) {
            const GArray *values = ((const Measurement *)suite->measurements->pdata[i])->sides[side].values;
            for (unsigned round = 1; round < values->len; round++)
                if (doubles_of(values)[round] != doubles_of(values)[0])
                    return false;
        }
    }
    return suite->details->rounds > 1;
}

static Benchmark *open_benchmark(const SuiteMeasurements *suite, unsigned index)
{
    const Measurement *measurement = suite->measurements->pdata[index];
    return measurement_is_wanted(measurement) ? measurement->benchmark : NULL;
}

double rounds_typical_cost_ns(const SuiteMeasurements *suite)
{
    g_autofree double *costs = g_new(double, suite->measurements->len);
    size_t count = 0;
    for (unsigned i = 0; i < suite->measurements->len; i++) {
        const Benchmark *benchmark = open_benchmark(suite, i);
        if (benchmark && benchmark->cost_ns > 0)
            costs[count++] = benchmark->cost_ns;
    }
    return stats_median(costs, count);
}

unsigned benchmark_weight(const Benchmark *benchmark, double typical_ns)
{
    enum { HEAVIEST = 1000 };
    /* A harness spends about as long again on preparing a brief benchmark. */
    return benchmark->cost_ns > 2 * typical_ns ? (unsigned)fmin(HEAVIEST, benchmark->cost_ns / (2 * typical_ns)) : 1;
}

void rounds_thin_out_costly(SuiteMeasurements *suite)
{
    enum { LONGEST_PERIOD = 10 };
    double typical_ns = rounds_typical_cost_ns(suite);
    unsigned done = suite->details->rounds;
    for (unsigned i = 0, turn = done; i < suite->measurements->len && done > 0; i++) {
        Benchmark *benchmark = open_benchmark(suite, i);
        unsigned period = benchmark ? MIN(LONGEST_PERIOD, benchmark_weight(benchmark, typical_ns)) : 0;
        /* One that seems far worse gets more turns, but not all: it may be only noisy. */
        bool has_had_many = benchmark && done - benchmark->rounds_sat_out > 2 + done / 2;
        if (period > 1)
            benchmark->sits_out =
                turn++ % period != 0 && (has_had_many || !benchmark->main || !seems_far_worse(benchmark->main));
    }
}

/* It seems to have changed, or to be far worse. */
static bool is_suspect(const Measurement *measurement)
{
    if (measurement->benchmark->rested_after > 0 || !measurement_is_tested(measurement))
        return false;
    bool assumes_normal = false;
    Finding finding = finding_from_pairs(measurement, INTERVAL_MISS_RATE, &assumes_normal);
    return finding_suggests_change(&finding) ||
           (finding.scale.logarithmic &&
            finding_worsening(&finding) > log1p(notable_change(measurement->benchmark->policy.threshold)));
}

bool rounds_favour_suspects(SuiteMeasurements *suite)
{
    g_autoptr(GHashTable) suspects = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < suite->measurements->len; i++)
        if (is_suspect(suite->measurements->pdata[i]))
            g_hash_table_add(suspects, ((const Measurement *)suite->measurements->pdata[i])->benchmark);
    for (unsigned i = 0; i < suite->measurements->len && g_hash_table_size(suspects) > 0; i++) {
        Benchmark *benchmark = open_benchmark(suite, i);
        if (benchmark)
            benchmark->sits_out = !g_hash_table_contains(suspects, benchmark);
    }
    return g_hash_table_size(suspects) > 0;
}

void rounds_end_sitting_out(SuiteMeasurements *suite, bool happened)
{
    for (unsigned i = 0; i < suite->measurements->len; i++) {
        Benchmark *benchmark = ((const Measurement *)suite->measurements->pdata[i])->benchmark;
        benchmark->rounds_sat_out += benchmark->sits_out && happened;
        benchmark->sits_out = false;
    }
}

/* Takes a look if one is due, and gives its share of alpha. */
static bool take_look(Rounds *rounds, unsigned done, double alpha, double *look_alpha)
{
    if (done < MAX(FEWEST_SETTLED_PAIRS, rounds->last_look + MAX(LEAST_LOOK_GAP, rounds->last_look / 4)))
        return false;
    rounds->last_look = done;
    *look_alpha = spend_alpha(rounds, done, alpha);
    return true;
}

/* It is known well enough for the tick, and does not seem to be beyond its threshold. */
static bool is_unsuspected(const Measurement *measurement, double alpha)
{
    bool assumes_normal = false;
    Finding finding = finding_from_pairs(measurement, alpha, &assumes_normal);
    return known_count(measurement->sides[SIDE_HEAD].values) >= FEWEST_SCREENING_ROUNDS &&
           finding_is_unremarkable(&finding);
}

/* Whether all benchmarks now rest. */
static bool rest_benchmarks(Rounds *rounds, SuiteMeasurements *suite, double alpha)
{
    unsigned done = suite->details->rounds;
    double look_alpha = 0;
    bool looks = take_look(rounds, done, alpha, &look_alpha);
    bool screens = rounds->is_short_of_time && done >= FEWEST_SCREENING_ROUNDS;
    if (!looks && !screens)
        return false;

    g_autoptr(GHashTable) open = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < suite->measurements->len; i++) {
        const Measurement *measurement = suite->measurements->pdata[i];
        if (measurement->benchmark->rested_after == 0 && failure_is_undecided(measurement))
            g_hash_table_add(open, measurement->benchmark);
        if (measurement->benchmark->rested_after > 0 || !measurement_is_tested(measurement) ||
            (looks && pairs_are_settled(measurement, alpha, look_alpha)))
            continue;
        if (screens && is_unsuspected(measurement, alpha))
            rounds->cut_short = true;
        else
            g_hash_table_add(open, measurement->benchmark);
    }
    for (unsigned i = 0; i < suite->measurements->len; i++) {
        Benchmark *benchmark = ((const Measurement *)suite->measurements->pdata[i])->benchmark;
        if (benchmark->rested_after == 0 && !g_hash_table_contains(open, benchmark))
            benchmark->rested_after = done;
    }
    return g_hash_table_size(open) == 0;
}

bool rounds_are_enough(Rounds *rounds, SuiteMeasurements *suite, double alpha)
{
    unsigned done = suite->details->rounds, count = suite->measurements->len;
    if (rounds->can_select && suite_test_count(suite) > 0)
        return rest_benchmarks(rounds, suite, alpha);
    if (done < STORED_LAUNCHES || has_undecided_failure(suite))
        return false;
    if (suite->history->len > 0)
        return done >= MOST_ROUNDS_AGAINST_STORED || !looks_worse_than_stored(suite, alpha);
    if (suite_test_count(suite) == 0)
        return true;

    double look_alpha = 0;
    if (!take_look(rounds, done, alpha, &look_alpha))
        return false;
    for (unsigned i = 0; i < count; i++, rounds->blocker = (rounds->blocker + 1) % count) {
        const Measurement *measurement = suite->measurements->pdata[rounds->blocker];
        if (measurement_is_tested(measurement) && !pairs_are_settled(measurement, alpha, look_alpha))
            return false;
    }
    return true;
}
