#include "bot/measure/round.h"

#include "bot/harness/harness.h"
#include "bot/measure/methods/short_samples.h"
#include "bot/process/interrupt.h"
#include "report/compare/record.h"
#include "report/util/text.h"

static void record_whole(SuiteRun *run, const Launches *launches)
{
    suite_run_check(run, launches);
    if (!suite_run_goes_on(run))
        return;
    record_round(run->measured, launches->of[SIDE_BASE].results, launches->of[SIDE_HEAD].results);
    record_memory(run->measured, (double[]){ launches->of[SIDE_BASE].peak_bytes, launches->of[SIDE_HEAD].peak_bytes });
    for (SideIndex side = 0; side < SIDE_COUNT; side++)
        record_listing(run->measured, side, launches->of[side].results);
}

static void run_whole(SuiteRun *run, SideIndex first)
{
    if (short_samples_count(run->measured, true) > 0 && run->builds[SIDE_BASE])
        suite_run_stop_sharing(run, "some of its samples are over 1 ms, and BENCHBOT_FILTER cannot set those apart");
    g_auto(Launches) launches = launch_sides(&run->plan, run->builds, first);
    if (!interrupt_pending())
        record_whole(run, &launches);
}

/* Each side that has any of its benchmarks. */
static Launches launch_batch(SuiteRun *run, const GPtrArray *batch, SideIndex first)
{
    g_autofree char *filter =
        harness_filter(harness_find(run->measured->launches.harness), run->plan.suite->filter_separator, batch);
    LaunchPlan plan = run->plan;
    plan.filter = filter;
    const Build *builds[SIDE_COUNT] = { NULL };
    for (unsigned i = 0; i < batch->len; i++) {
        const Benchmark *benchmark = batch->pdata[i];
        plan.at_once &= !benchmark->needs_own_cpu;
        for (SideIndex side = 0; side < SIDE_COUNT; side++)
            builds[side] = benchmark->listed[side] ? run->builds[side] : builds[side];
    }
    return launch_sides(&plan, builds, first);
}

/* The name of one of the `benchmarks` that the side has, and that `results` lack; else NULL. */
static const char *find_missing(const GPtrArray *benchmarks, SideIndex side, const ResultSet *results)
{
    for (unsigned i = 0; i < benchmarks->len; i++) {
        const Benchmark *benchmark = benchmarks->pdata[i];
        if (benchmark->listed[side] && !result_set_find(results, benchmark->first->first->key))
            return benchmark->first->first->name;
    }
    return NULL;
}

/* If it did not, the filter is given up. A fault of the suite's own will show again in a whole launch. */
static bool went_well(SuiteRun *run, const GPtrArray *batch, const Launches *launches)
{
    for (SideIndex side = 0; side < SIDE_COUNT && !interrupt_pending(); side++) {
        const Launch *launch = &launches->of[side];
        const char *missing = launch->results ? find_missing(batch, side, launch->results) : NULL;
        if (!launch->error && !missing)
            continue;
        g_autofree char *cause = missing ? g_strdup_printf("'%s' was missing", missing) : g_strdup(launch->error);
        texts_add(launch->status == 0 ? run->all->notes : run->all->warnings,
                  "When BENCHBOT_FILTER selected a part of '%s' on %s, %s. Later launches ran it whole.",
                  run->details->name, run->builds[side]->title, cause);
        run->measured->launches.filter = FILTER_USELESS;
        return false;
    }
    return !interrupt_pending();
}

/* It shows whether the filter is obeyed, and what starting up costs. Where it is ignored, that was a round. */
static void run_probe(SuiteRun *run, const GPtrArray *batch, SideIndex first)
{
    SuiteMeasurements *suite = run->measured;
    g_autoptr(GTimer) timer = g_timer_new();
    g_auto(Launches) launches = launch_batch(run, batch, first);
    if (!went_well(run, batch, &launches))
        return;
    suite->launches.probe_s = g_timer_elapsed(timer, NULL);
    unsigned apart = short_samples_count(suite, true), on_head = 0;
    for (unsigned i = 0; i < suite->benchmarks->len; i++)
        on_head += ((const Benchmark *)suite->benchmarks->pdata[i])->listed[SIDE_HEAD];
    bool is_ignored =
        on_head > batch->len && !find_missing(suite->benchmarks, SIDE_HEAD, launches.of[SIDE_HEAD].results);
    suite->launches.filter = is_ignored ? FILTER_USELESS : FILTER_OBEYED;
    if (is_ignored && apart == 0 && launches.of[SIDE_BASE].results)
        record_whole(run, &launches);
    if (!is_ignored && apart > 0)
        texts_add(run->all->notes,
                  "In '%s', %u benchmark%s had samples too long for sharing a CPU, and ran one side after the other.",
                  run->details->name, apart, plural(apart));
}

/* Adds to `round` those of `results` that the batch asked for. */
static void collect(const SuiteMeasurements *suite, const GPtrArray *batch, const ResultSet *results, ResultSet *round)
{
    for (unsigned i = 0; i < results->results->len; i++) {
        const Result *result = results->results->pdata[i];
        Reading reading = result_as_reading(result);
        /* Each was in a set before, and a whole launch held them all. */
        if (g_ptr_array_find((GPtrArray *)batch, suite_find_benchmark(suite, result), NULL))
            result_set_add(round, &reading, NULL);
    }
    texts_add_all(round->warnings, results->warnings);
    round->is_partial |= results->is_partial;
}

static void run_batches(SuiteRun *run, const Next *next, SideIndex first)
{
    g_autoptr(ResultSet) base = result_set_new();
    g_autoptr(ResultSet) head = result_set_new();
    double peak_bytes[SIDE_COUNT] = { 0 };
    for (unsigned i = 0; i < next->batches->len; i++) {
        const GPtrArray *batch = next->batches->pdata[i];
        g_auto(Launches) launches = launch_batch(run, batch, first);
        if (!went_well(run, batch, &launches))
            return;
        suite_run_check(run, &launches);
        for (SideIndex side = 0; side < SIDE_COUNT; side++) {
            peak_bytes[side] = MAX(peak_bytes[side], launches.of[side].peak_bytes);
            if (launches.of[side].results)
                collect(run->measured, batch, launches.of[side].results, side == SIDE_BASE ? base : head);
        }
    }
    record_round(run->measured, base, head);
    record_left_out(next->left_out);
    /* The benchmark that takes the most may be among those that are done. */
    if (next->is_whole_suite)
        record_memory(run->measured, peak_bytes);
}

void round_run(SuiteRun *run, const Next *next)
{
    unsigned rounds = run->details->rounds;
    SideIndex first = plan_draw_first(run->progress, run->experiment->random);
    g_autoptr(GTimer) timer = g_timer_new();
    if (!fresh_copies_make((const FreshCopies *[]){ &run->copies[first], &run->copies[!first] }, SIDE_COUNT))
        texts_add(run->all->warnings,
                  "The programs of '%s' could not be copied for each round, so where they lie in "
                  "memory may favour one side.",
                  run->details->name);
    if (next->kind == NEXT_PROBE)
        run_probe(run, next->batches->pdata[0], first);
    else if (next->kind == NEXT_BATCHES)
        run_batches(run, next, first);
    else
        run_whole(run, first);
    if (run->details->rounds > rounds)
        run->measured->launches.round_s = g_timer_elapsed(timer, NULL);
}
