#include "bot/measure/round.h"

#include <math.h>

#include "bot/measure/batches.h"
#include "bot/measure/methods/short_samples.h"
#include "bot/process/interrupt.h"
#include "report/compare/record.h"
#include "report/util/text.h"

/* With one side there is nothing to keep in step, and a run for the store needs every benchmark. */
bool round_can_select(const SuiteRun *run)
{
    return run->filter_use != FILTER_USELESS && run->builds[SIDE_BASE] && run->names &&
           g_hash_table_size(run->names) > 1;
}

double round_expected_s(const SuiteRun *run)
{
    double share = run->filter_use == FILTER_OBEYED ? (double)suite_run_wanted(run) / MAX(1, run->last_wanted) : 1;
    /* Start-up does not shrink, and those that are left may be the slow ones. */
    return run->details->round_s * fmin(1, sqrt(share));
}

static unsigned count_apart(const SuiteRun *run)
{
    unsigned apart = 0, sharing = 0;
    if (run->uses_short_samples)
        short_samples_count(run->measured, &apart, &sharing);
    return apart;
}

static void record_whole(SuiteRun *run, const Launches *launches)
{
    suite_run_check(run, launches);
    if (suite_run_is_over(run))
        return;
    record_round(run->measured, launches->of[SIDE_BASE].results, launches->of[SIDE_HEAD].results);
    for (SideIndex side = 0; side < SIDE_COUNT; side++)
        record_listing(run->measured, side, launches->of[side].results);
}

static void run_whole(SuiteRun *run, SideIndex first)
{
    if (count_apart(run) > 0 && run->builds[SIDE_BASE])
        suite_run_stop_sharing(run, "some of its samples are over 1 ms, and BENCHBOT_FILTER cannot set those apart");
    g_auto(Launches) launches = suite_run_launch(run, &run->plan, run->builds, first);
    if (!interrupt_pending())
        record_whole(run, &launches);
}

static void stop_selecting(SuiteRun *run)
{
    run->filter_use = FILTER_USELESS;
    run->rounds.cut_short = false;
    for (unsigned i = 0; i < run->measured->measurements->len; i++) {
        Benchmark *benchmark = ((const Measurement *)run->measured->measurements->pdata[i])->benchmark;
        benchmark->rounds_sat_out += benchmark->rested_after ? run->details->rounds - benchmark->rested_after : 0;
        benchmark->rested_after = 0;
    }
}

/* A fault of the suite's own will show again in a whole launch. Either way it is told. */
static bool went_wrong(SuiteRun *run, const Batch *batch, const Launches *launches)
{
    for (SideIndex side = 0; side < SIDE_COUNT; side++) {
        const Launch *launch = &launches->of[side];
        const char *missing = launch->results ? batch_find_missing(batch, side, launch->results) : NULL;
        if (!launch->error && !missing)
            continue;
        g_autofree char *cause = missing ? g_strdup_printf("'%s' was missing", missing) : g_strdup(launch->error);
        texts_add(launch->status == 0 ? run->all->notes : run->all->warnings,
                  "When BENCHBOT_FILTER selected a part of '%s' on %s, %s. Later launches ran it whole.",
                  run->details->name, run->builds[side]->title, cause);
        return true;
    }
    return false;
}

static bool ignores_filter(const SuiteRun *run, const Batch *batch, const Launches *launches)
{
    const ResultSet *results = launches->of[SIDE_HEAD].results;
    unsigned listed = 0;
    for (unsigned i = 0; results && i < run->measured->measurements->len; i++) {
        const Measurement *measurement = run->measured->measurements->pdata[i];
        if (measurement != measurement->benchmark->first || !measurement->benchmark->listed[SIDE_HEAD])
            continue;
        if (!result_set_find(results, measurement->first->key))
            return false;
        listed++;
    }
    return listed > batch->members->len;
}

static Launches launch_batch(SuiteRun *run, const Batch *batch, SideIndex first)
{
    LaunchPlan plan = run->plan;
    plan.filter = batch->filter;
    plan.at_once &= !batch->needs_own_cpu;
    const Build *builds[SIDE_COUNT];
    for (SideIndex side = 0; side < SIDE_COUNT; side++)
        builds[side] = batch_runs_on(batch, side) ? run->builds[side] : NULL;
    return suite_run_launch(run, &plan, builds, first);
}

/* The first batch of all is as small as can be. It shows whether the filter is obeyed, and what starting up costs.
 * Returns whether that has dealt with the round. */
static bool try_filter(SuiteRun *run, SideIndex first)
{
    g_autoptr(GPtrArray) batches = batches_plan(run->measured, run->harness, 1, G_MAXUINT);
    const Batch *batch = NULL;
    for (unsigned i = batches->len; i-- > 0;)
        batch = batch_runs_on(batches->pdata[i], SIDE_HEAD) ? batches->pdata[i] : batch;
    if (!batch)
        return false;
    double before_s = run->details->seconds;
    g_auto(Launches) launches = launch_batch(run, batch, first);
    if (interrupt_pending())
        return true;
    if (went_wrong(run, batch, &launches)) {
        stop_selecting(run);
        return false;
    }
    if (ignores_filter(run, batch, &launches)) {
        bool is_whole = count_apart(run) == 0 && batch_runs_on(batch, SIDE_BASE);
        stop_selecting(run);
        if (is_whole)
            record_whole(run, &launches);
        return is_whole;
    }
    run->filter_use = FILTER_OBEYED;
    unsigned count = suite_weight(run->measured), few = batch->members->len;
    run->batch_size = run->harness && few < count
                          ? batch_size_for(count, run->whole_s, few, run->details->seconds - before_s)
                          : count;
    run->batch_size = run->batch_size < count ? run->batch_size : G_MAXUINT;
    if (count_apart(run) > 0)
        texts_add(run->all->notes,
                  "In '%s', %u benchmark%s had samples too long for sharing a CPU, and ran one side after the other.",
                  run->details->name, count_apart(run), plural(count_apart(run)));
    return false;
}

/* False when the filter turned out to be of no use, and nothing was recorded. */
static bool run_batches(SuiteRun *run, SideIndex first)
{
    g_autoptr(GPtrArray) batches = batches_plan(run->measured, run->harness, run->batch_size, run->batch_size);
    g_autoptr(ResultSet) base = result_set_new();
    g_autoptr(ResultSet) head = result_set_new();
    ResultSet *round[SIDE_COUNT] = { base, head };
    for (unsigned i = 0; i < batches->len; i++) {
        g_auto(Launches) launches = launch_batch(run, batches->pdata[i], first);
        if (interrupt_pending())
            return true;
        if (went_wrong(run, batches->pdata[i], &launches)) {
            stop_selecting(run);
            return false;
        }
        suite_run_check(run, &launches);
        for (SideIndex side = 0; side < SIDE_COUNT; side++)
            if (launches.of[side].results)
                batch_collect(batches->pdata[i], run->measured, launches.of[side].results, round[side]);
    }
    record_round(run->measured, base, head);
    return true;
}

/* A suite of no known harness is only ever narrowed, since its benchmarks may depend on one another. */
static bool gains_by_selecting(const SuiteRun *run)
{
    unsigned count = g_hash_table_size(run->names);
    bool splits = run->harness && (run->filter_use == FILTER_UNTRIED || run->batch_size < G_MAXUINT);
    return splits || (run->harness && run->is_too_slow) || suite_run_wanted(run) < count || count_apart(run) > 0;
}

static void launch_round(SuiteRun *run, SideIndex first)
{
    if (round_can_select(run) && gains_by_selecting(run) && run->filter_use == FILTER_UNTRIED && try_filter(run, first))
        return;
    bool selects = round_can_select(run) && run->filter_use == FILTER_OBEYED && gains_by_selecting(run);
    unsigned before = run->details->rounds;
    bool is_for_suspects = selects && run->is_nearly_out_of_time && rounds_favour_suspects(run->measured);
    if (selects && run->is_too_slow && !is_for_suspects)
        rounds_thin_out_costly(run->measured);
    bool has_run = selects && run_batches(run, first);
    rounds_end_sitting_out(run->measured, run->details->rounds > before);
    if (!has_run)
        run_whole(run, first);
}

void round_run(SuiteRun *run)
{
    SideIndex first = rounds_draw_first(&run->rounds, run->measured, run->random);
    const FreshCopies *copies[SIDE_COUNT] = { &run->copies[first], &run->copies[!first] };
    double before_s = run->details->seconds;
    g_autoptr(GTimer) timer = g_timer_new();
    if (!fresh_copies_make(copies, SIDE_COUNT))
        texts_add(run->all->warnings,
                  "The programs of '%s' could not be copied for each round, so where they lie in "
                  "memory may favour one side.",
                  run->details->name);
    run->last_wanted = suite_run_wanted(run);
    launch_round(run, first);
    run->details->round_s = g_timer_elapsed(timer, NULL);
    run->details->seconds = before_s + run->details->round_s;
}
