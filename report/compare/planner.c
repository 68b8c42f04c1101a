#include "report/compare/planner.h"

#include <math.h>

#include "report/compare/batches.h"
#include "report/compare/evidence.h"
#include "report/compare/limit.h"
#include "report/compare/means.h"
#include "report/stats/paired.h"

enum { FEWEST_PLAIN_ROUNDS = 3, LEAST_LOOK_GAP = 4, MOST_ROUNDS_AGAINST_STORED = 3 * STORED_LAUNCHES };

void planner_clear(Planner *planner)
{
    for (unsigned i = 0; planner->suites && i < planner->all->suites->len; i++)
        g_clear_pointer(&planner->suites[i].dropped, g_hash_table_unref);
    g_clear_pointer(&planner->suites, g_free);
}

void next_clear(Next *next)
{
    g_clear_pointer(&next->batches, g_ptr_array_unref);
    g_clear_pointer(&next->left_out, g_ptr_array_unref);
}

/* A fresh coin for each round is what makes the rank tests exact. A run too short for them reverses every other round
 * instead, since a few coins often all fall alike, and the cost of going second would then pass for a change. */
SideIndex plan_draw_first(SuitePlan *plan, GRand *random)
{
    bool reverses = plan->measured->max_rounds < PAIRED_FEWEST_EXACT && plan->measured->details->rounds % 2 == 1;
    plan->head_went_first = reverses ? !plan->head_went_first : g_rand_boolean(random);
    return plan->head_went_first ? SIDE_HEAD : SIDE_BASE;
}

static bool repeats_exactly(const SuiteMeasurements *suite)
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

/* One that fails on both sides, more often on the head, may yet turn out to fail far more often there. */
static bool failure_is_undecided(const Measurement *measurement)
{
    return measurement_is_shown(measurement) &&
           measurement->sides[SIDE_HEAD].failures > measurement->sides[SIDE_BASE].failures &&
           !measurement_fails_more(measurement);
}

static bool looks_worse_than_stored(const Measurement *measurement, const GPtrArray *history, double alpha)
{
    bool too_short = false;
    Finding finding = finding_from_history(measurement, history, alpha, &too_short);
    return finding.evidence == EVIDENCE_HISTORY && finding_worsening(&finding) > 0 && finding_suggests_change(&finding);
}

/* A head alone needs enough launches to be stored. Against stored runs, one that looks worse gets more chances to show
 * its best. */
static bool unpaired_rounds_are_enough(const SuiteMeasurements *suite, double alpha)
{
    for (unsigned i = 0; i < suite->measurements->len && suite->details->rounds >= STORED_LAUNCHES; i++) {
        const Measurement *measurement = suite->measurements->pdata[i];
        if (suite->history->len == 0
                ? failure_is_undecided(measurement)
                : suite->details->rounds < MOST_ROUNDS_AGAINST_STORED && measurement_is_tested(measurement) &&
                      looks_worse_than_stored(measurement, suite->history, alpha))
            return false;
    }
    return suite->details->rounds >= STORED_LAUNCHES;
}

/* Takes a look if one is due: after 8, 12, 16, 20, 25, 31… rounds. The k-th that could reach its share of alpha gets
 * 1 / (k (k + 1)) of the early share, and those add up to one. A look with too few rounds for that gets nothing, and
 * can only find that nothing changed. */
static bool take_look(SuitePlan *plan, double alpha, double *look_alpha)
{
    unsigned done = plan->measured->details->rounds;
    if (done < MAX(FEWEST_SETTLED_PAIRS, plan->last_look + MAX(LEAST_LOOK_GAP, plan->last_look / 4)))
        return false;
    plan->last_look = done;
    double k = plan->paid_looks + 1, share = alpha * EARLY_LOOKS_SHARE / (k * (k + 1));
    *look_alpha = paired_is_exact(done, share) ? share : 0;
    plan->paid_looks += *look_alpha > 0;
    return true;
}

/* It is known well enough for the tick, and does not seem to be beyond its threshold. */
static bool is_unsuspected(const SuiteMeasurements *suite, const Measurement *measurement, double alpha)
{
    bool assumes_normal = false;
    Finding finding = finding_from_pairs(measurement, alpha, &assumes_normal);
    return finding_is_unremarkable(&finding) && mean_is_settled(suite, measurement, 0) &&
           limit_is_settled(measurement, alpha);
}

/* A figure that is clearly worse needs no mean behind it. */
static bool is_settled(const SuiteMeasurements *suite, const Measurement *measurement, double alpha, double look_alpha)
{
    if (!measurement->decides && !measurement->watched)
        return limit_is_settled(measurement, alpha);
    if (!pairs_are_settled(measurement, alpha, look_alpha) || !limit_is_settled(measurement, alpha))
        return false;
    bool assumes_normal = false;
    Finding finding = finding_from_pairs(measurement, alpha, &assumes_normal);
    return finding_verdict(&finding) == VERDICT_REGRESSED || mean_is_settled(suite, measurement, look_alpha);
}

static bool can_leave_out(const SuitePlan *plan)
{
    return plan->measured->launches.filter != FILTER_USELESS;
}

static bool is_dropped(const SuitePlan *plan, const Benchmark *benchmark)
{
    return can_leave_out(plan) && plan->dropped && g_hash_table_contains(plan->dropped, benchmark);
}

/* Drops the benchmarks that a look settles and, when time is short, the unsuspected ones. Where launches cannot leave
 * any out, all must be settled at one look. Returns whether none is left. */
static bool drop_decided(SuitePlan *plan, double alpha, bool is_short_of_time)
{
    const SuiteMeasurements *suite = plan->measured;
    double look_alpha = 0;
    bool looks = take_look(plan, alpha, &look_alpha), screens = is_short_of_time && can_leave_out(plan);
    if (!looks && !screens)
        return false;

    g_autoptr(GHashTable) open = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < suite->measurements->len; i++) {
        const Measurement *measurement = suite->measurements->pdata[i];
        if (is_dropped(plan, measurement->benchmark))
            continue;
        bool is_open =
            measurement_is_tested(measurement) && !(looks && is_settled(suite, measurement, alpha, look_alpha));
        bool is_screened = is_open && screens && is_unsuspected(suite, measurement, alpha);
        plan->is_cut_short |= is_screened;
        if ((is_open && !is_screened) || failure_is_undecided(measurement))
            g_hash_table_add(open, measurement->benchmark);
        if (g_hash_table_size(open) > 0 && !can_leave_out(plan))
            return false;
    }
    plan->dropped = plan->dropped ? plan->dropped : g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < suite->benchmarks->len; i++)
        if (!g_hash_table_contains(open, suite->benchmarks->pdata[i]))
            g_hash_table_add(plan->dropped, suite->benchmarks->pdata[i]);
    return g_hash_table_size(open) == 0;
}

/* A look follows every round from the third, and the n-th gets 2 / (n (n - 1)) of the early share. Returns whether no
 * benchmark is left. */
static bool drop_known_means(SuitePlan *plan, double alpha)
{
    const SuiteMeasurements *suite = plan->measured;
    double n = suite->details->rounds, look_alpha = alpha * EARLY_LOOKS_SHARE * 2 / (n * (n - 1));
    bool is_done = n >= FEWEST_PLAIN_ROUNDS;
    plan->dropped = plan->dropped ? plan->dropped : g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < suite->benchmarks->len && n >= FEWEST_PLAIN_ROUNDS; i++) {
        Benchmark *benchmark = suite->benchmarks->pdata[i];
        const Measurement *decider = benchmark_decider(benchmark);
        if (is_dropped(plan, benchmark) || !decider || !measurement_is_tested(decider) ||
            mean_is_settled(suite, decider, look_alpha))
            g_hash_table_add(plan->dropped, benchmark);
        else
            is_done = false;
    }
    return is_done;
}

static bool is_running(const SuitePlan *plan)
{
    return plan->measured->details->stop == STOP_NONE;
}

/* Half the time is spent, and the rest will not buy all the rounds that are still allowed. */
static bool is_short_of_time(const Planner *planner, double left_s)
{
    double needed_s = 0;
    for (unsigned i = 0; i < planner->all->suites->len; i++) {
        const SuiteMeasurements *suite = planner->suites[i].measured;
        if (is_running(&planner->suites[i]))
            needed_s += suite->launches.round_s * (suite->max_rounds - suite->details->rounds);
    }
    return left_s < planner->allowed_s / 2 && needed_s > left_s;
}

/* Each round is reviewed once. */
static StopReason review(const Planner *planner, SuitePlan *plan, double left_s)
{
    const SuiteMeasurements *suite = plan->measured;
    if (suite->details->rounds >= suite->max_rounds)
        return STOP_ROUNDS;
    if (plan->is_exact && repeats_exactly(suite))
        return STOP_SETTLED;
    if (planner->runs_all_rounds || plan->reviewed == suite->details->rounds)
        return STOP_NONE;
    plan->reviewed = suite->details->rounds;
    double alpha = measurements_alpha(planner->all, planner->false_alarm_rate);
    bool is_paired = suite->history->len == 0 && suite_test_count(suite) > 0;
    if (planner->seeks_means)
        return is_paired && drop_known_means(plan, alpha) ? STOP_SETTLED : STOP_NONE;
    bool is_enough = is_paired ? drop_decided(plan, alpha, is_short_of_time(planner, left_s))
                               : unpaired_rounds_are_enough(suite, alpha);
    return !is_enough ? STOP_NONE : plan->is_cut_short && can_leave_out(plan) ? STOP_BUDGET : STOP_SETTLED;
}

/* The running suite that has had the least time, so that each gets an equal share of what the others leave. */
static SuitePlan *next_suite(const Planner *planner)
{
    SuitePlan *next = NULL;
    for (SuitePlan *plan = planner->suites; plan < planner->suites + planner->all->suites->len; plan++)
        if (is_running(plan) && (!next || plan->measured->details->seconds < next->measured->details->seconds))
            next = plan;
    return next;
}

Next planner_choose_launches(const Planner *planner, unsigned index)
{
    const SuitePlan *plan = &planner->suites[index];
    const SuiteMeasurements *suite = plan->measured;
    Next whole = { NEXT_WHOLE, .suite = index };
    if (!can_leave_out(plan))
        return whole;
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();
    g_autoptr(GPtrArray) left_out = g_ptr_array_new();
    for (unsigned i = 0; i < suite->benchmarks->len; i++) {
        Benchmark *benchmark = suite->benchmarks->pdata[i];
        g_ptr_array_add(measurement_is_shown(benchmark->first) && !is_dropped(plan, benchmark) ? wanted : left_out,
                        benchmark);
    }
    g_autoptr(GPtrArray) batches = batches_plan(suite, wanted);
    bool selects = batches->len > 1 || (batches->len == 1 && left_out->len > 0);
    if (suite->launches.filter == FILTER_OBEYED && selects)
        return (Next){ NEXT_BATCHES, index, .batches = g_steal_pointer(&batches),
                       .is_whole_suite = !plan->dropped || g_hash_table_size(plan->dropped) == 0,
                       .left_out = g_steal_pointer(&left_out) };
    bool probes = suite->launches.filter == FILTER_UNTRIED && (selects || suite->launches.can_split);
    GPtrArray *probe = probes ? batches_probe(wanted) : NULL;
    return probe ? (Next){ NEXT_PROBE, index, .batches = probe } : whole;
}

Next planner_next(Planner *planner, double left_s)
{
    SuitePlan *plan = next_suite(planner);
    if (!plan)
        return (Next){ .kind = NEXT_DONE };
    const SuiteMeasurements *suite = plan->measured;
    unsigned index = (unsigned)(plan - planner->suites);
    StopReason stop = review(planner, plan, left_s);
    if (stop != STOP_NONE)
        return (Next){ NEXT_STOP, index, .stop = stop };

    /* The last round shows how far the estimates are off. */
    Next next = planner_choose_launches(planner, index);
    double estimate_s = next.kind == NEXT_BATCHES
                            ? batches_estimate_s(suite, (GPtrArray **)next.batches->pdata, next.batches->len)
                            : suite->launches.whole_s;
    double expected_s = suite->launches.round_s * (plan->last_estimate_s > 0 ? estimate_s / plan->last_estimate_s : 1);
    plan->last_estimate_s = estimate_s;
    if (expected_s <= left_s || suite->details->rounds < planner->least_rounds)
        return next;
    next_clear(&next);
    return (Next){ NEXT_STOP, index, .stop = STOP_BUDGET };
}
