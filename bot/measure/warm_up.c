#include "bot/measure/warm_up.h"

#include <math.h>
#include <string.h>

#include "bot/log.h"
#include "bot/measure/methods/method.h"
#include "bot/measure/methods/short_samples.h"
#include "bot/process/interrupt.h"
#include "report/compare/record.h"
#include "report/render/figures.h"
#include "report/util/text.h"

enum { AMPLE_ROUNDS = 30 };

static bool gives_chosen_benchmark(const SuiteRun *run, const ResultSet *results)
{
    for (unsigned i = 0; results && i < results->results->len; i++)
        if (policy_for_benchmark(&run->measured->policy, ((const Result *)results->results->pdata[i])->name).chosen)
            return true;
    return false;
}

/* A launch cannot be cut short without losing all that it did, so one that is too slow is only announced. */
static Launch launch_side(SuiteRun *run, const LaunchPlan *plan, SideIndex side, double share_s)
{
    const Build *builds[SIDE_COUNT] = { NULL };
    builds[side] = run->builds[side];
    double allowed_s = share_s / (run->builds[!side] ? 2 : 1);
    g_autofree char *allowed = figure_duration(allowed_s), *share = figure_duration(share_s);
    g_autofree char *warning =
        g_strdup_printf("%s: one launch is taking over %s, so even one round will overrun its %s of the budget; "
                        "shorten the launches, or raise the budget",
                        run->details->name, allowed, share);
    log_warning_later(allowed_s, run->details->seconds < allowed_s ? warning : NULL);
    Launches launches = suite_run_launch(run, plan, builds, side);
    log_warning_later(0, NULL);
    return launches.of[side];
}

/* --filter is a regular expression for benchbot's names, which the harness may not know, or not understand. Then the
 * suite is launched whole to learn its names, and later rounds select among them. */
static Launch launch_first(SuiteRun *run, LaunchPlan *plan, SideIndex side, double share_s)
{
    Launch launch = launch_side(run, plan, side, share_s);
    const Harness *harness = harness_find(plan->suite->format);
    if (!plan->filter || !harness || !run->builds[side] || interrupt_pending() ||
        gives_chosen_benchmark(run, launch.results))
        return launch;
    if (harness->filters_by_name && launch.error && launch.exited && launch.status == 0) {
        g_clear_pointer(&launch.error, g_free);
        launch.format = format_find(plan->suite->format);
        launch.results = result_set_new();
    } else if (!harness->filters_by_name) {
        launch_clear(&launch);
        plan->filter = run->plan.filter = NULL;
        launch = launch_side(run, plan, side, share_s);
    }
    return launch;
}

static void keep_used_files(SuiteRun *run, SideIndex side, const Launches *launches)
{
    const char *name = run->details->name;
    GHashTable *used = run->measured->used_files[side];
    /* When only one side did, the watch is not the likely cause. */
    if (launches->of[side].failed_when_watched)
        texts_add(
            !run->builds[!side] || launches->of[!side].failed_when_watched ? run->all->notes : run->all->warnings,
            "The suite '%s' failed on %s while benchbot watched which files it uses, and then ran well unwatched.",
            name, run->builds[side]->title);
    if (!used)
        texts_add(
            run->all->notes,
            "benchbot could not see which files '%s' uses, so it would not notice both sides running the same code.",
            name);
    run->copies[side] = fresh_copies_choose(run->builds[side], used, run->whole_s);
    if (run->copies[side].lacks_programs)
        texts_add(run->all->warnings,
                  "The programs of '%s' are too large to copy for each round, so where they lie in "
                  "memory may favour one side.",
                  name);
}

/* Whether any result is of that metric; true too when none has a value at all. */
static bool offers_metric(const ResultSet *results, const char *metric)
{
    bool has_values = false;
    for (unsigned i = 0; results && i < results->results->len; i++) {
        const Result *result = results->results->pdata[i];
        if (g_strcmp0(result->metric, metric) == 0)
            return true;
        has_values |= result->status == STATUS_OK;
    }
    return !has_values;
}

static void list_benchmarks(SuiteRun *run, const Launches *launches)
{
    Policy *policy = &run->measured->policy;
    const Suite *suite = run->plan.suite;
    const ResultSet *head = launches->of[SIDE_HEAD].results;
    run->uses_short_samples =
        methods[suite->method].shares_cpu &&
        !(offers_metric(head, policy->metric) && offers_metric(launches->of[SIDE_BASE].results, policy->metric));
    if (run->uses_short_samples) {
        policy->metric = suite->metric;
        run->measured->shared_cpu = false;
    }
    record_listing(run->measured, SIDE_HEAD, head);
    record_listing(run->measured, SIDE_BASE, launches->of[SIDE_BASE].results);

    run->details->has_short_samples = short_samples_offered(head);
    run->details->harness = head->harness;
    run->harness = harness_find(head->harness);
    run->plan.known_names = run->names = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < run->measured->measurements->len; i++)
        g_hash_table_add(run->names, ((const Measurement *)run->measured->measurements->pdata[i])->first->name);
    run->last_wanted = g_hash_table_size(run->names);
}

/* Returns why the sides cannot share a CPU, or NULL. */
static const char *check_short_samples(SuiteRun *run, const Launches *alone)
{
    if (run->measured->policy.summary != SUMMARY_BEST)
        return "its 'summary' is not the best sample";
    bool has_unsaid = short_samples_check(run->measured, alone->of[SIDE_HEAD].results);
    has_unsaid |= short_samples_check(run->measured, alone->of[SIDE_BASE].results);
    if (has_unsaid && run->builds[SIDE_BASE]) {
        g_auto(Launches) shared = suite_run_launch(run, &run->plan, run->builds, SIDE_HEAD);
        for (SideIndex side = 0; side < SIDE_COUNT; side++)
            short_samples_compare(run->measured, alone->of[side].results, shared.of[side].results);
    }
    unsigned apart = 0, sharing = 0;
    short_samples_count(run->measured, &apart, &sharing);
    return sharing == 0 && apart > 0 ? "its samples are too long or too few (it needs 5 or more, each under 1 ms)"
                                     : NULL;
}

static void check_method(SuiteRun *run, const Launches *first)
{
    const Method *method = &methods[run->plan.suite->method];
    const char *objection = method->objection ? method->objection(run->details) : NULL;
    if (run->uses_short_samples) {
        objection = objection ? objection : check_short_samples(run, first);
        if (objection)
            suite_run_stop_sharing(run, objection);
        run->details->objection = objection;
        return;
    }
    run->details->objection = objection;
    if (method->note && run->builds[SIDE_BASE])
        texts_add(run->all->notes, "%s", method->note);
    if (objection)
        texts_add(run->all->warnings,
                  "The CPU time of 'method: %s' can mislead for the suite '%s': %s. Use 'method: alternate' for it.",
                  run->details->method, run->details->name, objection);
}

/* A failure has to be reported, and a size can come from what does not count for speed, such as debugging data. */
static bool gives_only_speeds(const Launch *launch)
{
    if (!launch->results || launch->status != 0 || launch->results->is_partial)
        return false;
    for (unsigned i = 0; i < launch->results->results->len; i++) {
        const Result *result = launch->results->results->pdata[i];
        if (result->status == STATUS_FAILED ||
            (result->primary && result->status == STATUS_OK && !unit_is_speed(result->unit)))
            return false;
    }
    return true;
}

static bool can_be_skipped(const SuiteRun *run, const Launches *launches, const SkipRule *skip)
{
    const Launch *base = &launches->of[SIDE_BASE], *head = &launches->of[SIDE_HEAD];
    return skip->applies && base->trace && head->trace && gives_only_speeds(base) && gives_only_speeds(head) &&
           skip->applies(run->measured, (const FileTrace *[]){ base->trace, head->trace }, skip->data);
}

/* Each side runs by itself, and is watched. Returns false when there is nothing more to do. */
static bool launch_both_first(SuiteRun *run, const WarmUp *wanted, LaunchPlan plan, Launches *launches)
{
    SideIndex first = rounds_draw_first(&run->rounds, run->measured, run->random);
    for (unsigned i = 0; i < SIDE_COUNT && !interrupt_pending(); i++) {
        SideIndex side = (first + i) % SIDE_COUNT;
        Launch *launch = &launches->of[side];
        *launch = launch_first(run, &plan, side, wanted->share_s);
        run->whole_s += launch->seconds;
        run->measured->used_files[side] = launch->trace ? g_hash_table_ref(launch->trace->read) : NULL;
        if (run->builds[side])
            build_note_launch(run->builds[side], run->builds[!side], launch->error ? NULL : launch->trace);
    }
    if (interrupt_pending())
        return false;
    suite_run_check(run, launches);
    if (can_be_skipped(run, launches, &wanted->skip)) {
        run->details->stop = STOP_UNAFFECTED;
        log_info("%s: not measured, since it uses nothing that differs between the sides", run->details->name);
    }
    return !suite_run_is_over(run);
}

void warm_up(SuiteRun *run, const WarmUp *wanted)
{
    const Suite *suite = run->plan.suite;
    LaunchPlan plan = run->plan;
    plan.at_once = false;
    plan.watch = wanted->skip.applies ? WATCH_EVERY_PATH : WATCH_OPENING;
    plan.count_threads = wanted->count_threads || methods[suite->method].objection;
    /* A program may start as many threads as it has CPUs. */
    plan.cpu = plan.count_threads ? CPU_ANY : plan.cpu;
    g_auto(Launches) first = { 0 };
    if (!launch_both_first(run, wanted, plan, &first) || !first.of[SIDE_HEAD].results)
        return;

    run->details->round_s = run->whole_s;
    run->is_too_slow = run->whole_s * MIN(suite->rounds, AMPLE_ROUNDS) > wanted->share_s;
    for (SideIndex side = 0; side < SIDE_COUNT; side++)
        if (run->builds[side])
            keep_used_files(run, side, &first);
    list_benchmarks(run, &first);
    check_method(run, &first);
    if (suite_run_wanted(run) == 0 && !run->details->head.error && run->measured->policy.filter) {
        run->details->stop = STOP_SETTLED;
        texts_add(run->all->notes, "No benchmark of '%s' matches the filter.", suite->name);
        return;
    }

    bool is_slow = run->whole_s >= wanted->share_s / 2 && !launch_was_slowed(&first.of[SIDE_BASE]) &&
                   !launch_was_slowed(&first.of[SIDE_HEAD]);
    if (is_slow && suite->warmup > 0)
        texts_add(run->all->notes, "The suite '%s' is too slow for the budget to allow a warm-up.", suite->name);
    if (is_slow || (suite->warmup == 0 && !plan.count_threads && !wanted->skip.applies))
        record_round(run->measured, first.of[SIDE_BASE].results, first.of[SIDE_HEAD].results);
    for (unsigned i = 1; i < suite->warmup && !is_slow && !suite_run_is_over(run) && !interrupt_pending(); i++) {
        g_auto(Launches) more = suite_run_launch(run, &run->plan, run->builds, SIDE_HEAD);
        if (!interrupt_pending())
            suite_run_check(run, &more);
    }
}
