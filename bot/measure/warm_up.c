#include "bot/measure/warm_up.h"

#include <math.h>
#include <string.h>

#include "bot/harness/harness.h"
#include "bot/log.h"
#include "bot/measure/methods/method.h"
#include "bot/measure/methods/short_samples.h"
#include "bot/process/interrupt.h"
#include "report/compare/record.h"
#include "report/render/figures.h"
#include "report/util/text.h"

/* Whether a launch under a filter gave what the filter was for: any chosen benchmark, or all of a given set. */
static bool gives_what_is_asked(const SuiteMeasurements *suite, const ResultSet *results)
{
    g_autoptr(GHashTable) given = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; results && i < results->results->len; i++) {
        char *name = ((const Result *)results->results->pdata[i])->name;
        if (suite->only ? g_hash_table_contains(suite->only, name) : policy_for_benchmark(&suite->policy, name).chosen)
            g_hash_table_add(given, name);
    }
    return g_hash_table_size(given) >= (suite->only ? g_hash_table_size(suite->only) : 1);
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
    log_warning_later(allowed_s, run->measured->launches.whole_s < allowed_s ? warning : NULL);
    Launches launches = launch_sides(plan, builds, side);
    log_warning_later(0, NULL);
    return launches.of[side];
}

/* --filter is a regular expression for benchbot's names, which the harness may not know, or not understand. Then the
 * suite is launched whole to learn its names, and later rounds select among them. */
static Launch launch_first(SuiteRun *run, LaunchPlan *plan, SideIndex side, double share_s)
{
    if (plan->suite->filter_separator && !run->own_filter)
        plan->filter = run->plan.filter = NULL;
    Launch launch = launch_side(run, plan, side, share_s);
    const Harness *harness = harness_find(plan->suite->format);
    if (!plan->filter || !(harness || run->own_filter) || !run->builds[side] || interrupt_pending() ||
        gives_what_is_asked(run->measured, launch.results))
        return launch;
    bool is_understood = !run->own_filter && harness->filters_by_name && !plan->suite->matrix;
    if (is_understood && launch.error && launch.exited && launch.status == 0) {
        g_clear_pointer(&launch.error, g_free);
        launch.format = format_find(plan->suite->format);
        launch.results = result_set_new();
    } else if (!is_understood) {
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
    run->copies[side] = fresh_copies_choose(run->builds[side], used, run->measured->launches.whole_s);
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

/* Returns whether the sides are to share a CPU although the results lack the metric for that. */
static bool list_benchmarks(SuiteRun *run, const Launches *launches)
{
    SuiteMeasurements *suite = run->measured;
    const ResultSet *head = launches->of[SIDE_HEAD].results, *base = launches->of[SIDE_BASE].results;
    bool needs_short_samples =
        run->plan.at_once && !(offers_metric(head, suite->policy.metric) && offers_metric(base, suite->policy.metric));
    if (needs_short_samples) {
        suite->policy.metric = run->plan.suite->metric;
        suite->shared_cpu = false;
    }
    record_listing(suite, SIDE_HEAD, head);
    record_listing(suite, SIDE_BASE, base);
    suite_run_learn_names(run, suite);

    LaunchFacts *facts = &suite->launches;
    facts->has_short_samples = short_samples_offered(head);
    facts->harness = head->harness;
    facts->can_split = harness_find(head->harness) || run->plan.suite->filter_separator;
    /* With one side there is nothing to keep in step, and a run for the store needs every benchmark. */
    bool can_select = !run->plan.suite->service && !run->plan.suite->sizes;
    facts->filter =
        can_select && run->builds[SIDE_BASE] && suite->benchmarks->len > 1 ? FILTER_UNTRIED : FILTER_USELESS;
    return needs_short_samples;
}

/* Returns why the sides cannot share a CPU, or NULL. */
static const char *check_short_samples(SuiteRun *run, const Launches *alone)
{
    if (run->measured->policy.summary != SUMMARY_BEST)
        return "its 'summary' is not the best sample";
    bool has_unsaid = short_samples_check(run->measured, alone->of[SIDE_HEAD].results);
    has_unsaid |= short_samples_check(run->measured, alone->of[SIDE_BASE].results);
    if (has_unsaid && run->builds[SIDE_BASE]) {
        g_auto(Launches) shared = launch_sides(&run->plan, run->builds, SIDE_HEAD);
        for (SideIndex side = 0; side < SIDE_COUNT; side++)
            short_samples_compare(run->measured, alone->of[side].results, shared.of[side].results);
    }
    bool none_can_share =
        short_samples_count(run->measured, true) > 0 && short_samples_count(run->measured, false) == 0;
    return none_can_share ? "its samples are too long or too few (it needs 5 or more, each under 1 ms)" : NULL;
}

static void check_method(SuiteRun *run, const Launches *first, bool needs_short_samples)
{
    const Method *method = &methods[run->plan.style.method];
    LaunchFacts *facts = &run->measured->launches;
    facts->objection = method->objection ? method->objection(facts) : NULL;
    if (needs_short_samples) {
        facts->objection = facts->objection ? facts->objection : check_short_samples(run, first);
        if (facts->objection)
            suite_run_stop_sharing(run, facts->objection);
        return;
    }
    if (method->note && run->builds[SIDE_BASE])
        texts_add(run->all->notes, "%s", method->note);
    if (facts->objection)
        texts_add(run->all->warnings,
                  "The CPU time of 'method: %s' can mislead for the suite '%s': %s. Use 'method: alternate' for it.",
                  run->details->method, run->details->name, facts->objection);
}

/* A failure has to be reported, and a size can come from what does not count for speed, such as debugging data. */
static bool gives_only_speeds(const Launch *launch)
{
    if (!launch->results || launch->status != 0 || launch->results->is_partial)
        return false;
    for (unsigned i = 0; i < launch->results->results->len; i++) {
        const Result *result = launch->results->results->pdata[i];
        if (result->status == STATUS_FAILED ||
            (result->primary && result->status == STATUS_OK && !role_is_speed(result->role)))
            return false;
    }
    return true;
}

static bool can_be_skipped(const SuiteRun *run, const Launches *launches)
{
    const Experiment *experiment = run->experiment;
    const Launch *base = &launches->of[SIDE_BASE], *head = &launches->of[SIDE_HEAD];
    return experiment->skips && base->trace && head->trace && gives_only_speeds(base) && gives_only_speeds(head) &&
           experiment->skips(run->measured, (const FileTrace *[]){ base->trace, head->trace }, experiment->data);
}

/* Each side runs by itself, and is watched. */
static void launch_both_first(SuiteRun *run, double share_s, LaunchPlan plan, Launches *launches)
{
    LaunchFacts *facts = &run->measured->launches;
    SideIndex first = plan_draw_first(run->progress, run->experiment->random);
    for (unsigned i = 0; i < SIDE_COUNT && !interrupt_pending(); i++) {
        SideIndex side = (first + i) % SIDE_COUNT;
        Launch *launch = &launches->of[side];
        *launch = launch_first(run, &plan, side, share_s);
        facts->round_s = facts->whole_s += launch->seconds;
        run->measured->used_files[side] = launch->trace ? g_hash_table_ref(launch->trace->read) : NULL;
        if (run->builds[side])
            build_note_launch(run->builds[side], run->builds[!side], launch->error ? NULL : launch->trace);
    }
    if (interrupt_pending())
        return;
    if (!run->measured->renames) {
        run->plan.renames = run->measured->renames =
            renames_find(launches->of[SIDE_BASE].results, launches->of[SIDE_HEAD].results, run->measured->policy.rules);
        launch_rename(&launches->of[SIDE_BASE], run->plan.renames);
    }
    suite_run_check(run, launches);
    if (can_be_skipped(run, launches)) {
        run->details->stop = STOP_UNAFFECTED;
        log_info("%s: not measured, since it uses nothing that differs between the sides", run->details->name);
    }
}

static bool has_shown_benchmark(const SuiteMeasurements *suite)
{
    for (unsigned i = 0; i < suite->measurements->len; i++)
        if (measurement_is_shown(suite->measurements->pdata[i]))
            return true;
    return false;
}

void warm_up(SuiteRun *run, double share_s)
{
    const Suite *suite = run->plan.suite;
    LaunchPlan plan = run->plan;
    plan.at_once = false;
    plan.watch = run->experiment->skips ? WATCH_EVERY_PATH : WATCH_OPENING;
    plan.count_threads = run->experiment->counts_threads || methods[plan.style.method].objection;
    /* A program may start as many threads as it has CPUs. */
    plan.cpu = plan.count_threads ? CPU_ANY : plan.cpu;
    g_auto(Launches) first = { 0 };
    launch_both_first(run, share_s, plan, &first);
    if (!suite_run_goes_on(run) || !first.of[SIDE_HEAD].results)
        return;

    for (SideIndex side = 0; side < SIDE_COUNT; side++)
        if (run->builds[side])
            keep_used_files(run, side, &first);
    check_method(run, &first, list_benchmarks(run, &first));
    if (!has_shown_benchmark(run->measured) && !run->details->head.error &&
        (run->measured->policy.filter || run->own_filter)) {
        run->details->stop = STOP_SETTLED;
        texts_add(run->all->notes, "No benchmark of '%s' matches the filter.", suite->name);
        return;
    }

    bool is_usable = !launch_was_slowed(&first.of[SIDE_BASE]) && !launch_was_slowed(&first.of[SIDE_HEAD]);
    bool is_slow = is_usable && run->measured->launches.whole_s >= share_s / 2;
    if (is_slow && run->warmup > 0)
        texts_add(run->all->notes, "The suite '%s' is too slow for the budget to allow a warm-up.", suite->name);
    /* Every round of a service starts cold. */
    if (is_slow || (suite->service && is_usable && run->warmup <= 1) ||
        (run->warmup == 0 && !plan.count_threads && !run->experiment->skips))
        record_round(run->measured, first.of[SIDE_BASE].results, first.of[SIDE_HEAD].results);
    for (unsigned i = 1; i < run->warmup && !is_slow && suite_run_goes_on(run); i++) {
        g_auto(Launches) more = launch_sides(&run->plan, run->builds, SIDE_HEAD);
        if (!interrupt_pending())
            suite_run_check(run, &more);
    }
}
