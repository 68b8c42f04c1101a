#include "bot/measure/suite_run.h"

#include <math.h>
#include <sched.h>

#include "bot/log.h"
#include "bot/measure/machine.h"
#include "bot/measure/methods/method.h"
#include "bot/process/interrupt.h"
#include "report/compare/record.h"
#include "report/util/secrets.h"
#include "report/util/text.h"

static void describe(SuiteDetails *details, const Config *config, const Suite *suite)
{
    details->build = config->build ? g_strjoin("\n", config->build, suite->build, NULL) : g_strdup(suite->build);
    details->command = g_strdup(suite->run);
    details->format = g_strdup(suite->format);
    details->method = g_strdup(method_names[suite->method]);
    details->machine = machine_describe();
    for (char **variable = suite->env; variable && *variable; variable++)
        g_ptr_array_add(details->env, secret_redact_variable(*variable));
}

static SuiteSide *side_details(const SuiteRun *run, SideIndex side)
{
    return side == SIDE_BASE ? &run->details->base : &run->details->head;
}

static void set_text(char **field, const char *text)
{
    text_replace(field, text && *text ? g_strdup(text) : NULL);
}

static void take_side_out(SuiteRun *run, SideIndex side, const char *error, const char *output)
{
    run->builds[side] = NULL;
    set_text(&side_details(run, side)->error, error);
    set_text(&side_details(run, side)->output, output);
    /* Rounds without a partner add nothing to those that had one. */
    if (side == SIDE_BASE && run->details->rounds > 0) {
        set_text(&run->details->stop_reason, "failed");
        texts_add(run->all->warnings, "The suite '%s' stopped after %u of its rounds, when it failed on the baseline.",
                  run->details->name, run->details->rounds);
    }
}

SuiteRun suite_run_start(const Config *config, const Suite *suite, Build *const builds[SIDE_COUNT], GRand *random,
                         Measurements *all)
{
    Policy policy = method_policy(config, suite);
    SuiteMeasurements *measured = measurements_add_suite(all, suite->name, &policy);
    measured->max_rounds = suite->rounds;
    describe(measured->details, config, suite);

    bool shares_cpu = methods[suite->method].shares_cpu;
    unsigned cpu = shares_cpu && suite->cpu == CPU_ANY ? (unsigned)MAX(0, sched_getcpu()) : suite->cpu;
    SuiteRun run = {
        .all = all,
        .measured = measured,
        .details = measured->details,
        .builds = { builds[SIDE_BASE], builds[SIDE_HEAD] },
        .plan = { suite, config->filter_text, .at_once = shares_cpu, .cpu = cpu },
        .random = random,
    };
    for (SideIndex side = 0; side < SIDE_COUNT; side++) {
        const BuildFailure *failure = builds[side] ? build_failure(builds[side], suite) : NULL;
        if (failure)
            take_side_out(&run, side, failure->error, failure->output);
    }
    measured->shared_cpu = shares_cpu && run.builds[SIDE_BASE];
    return run;
}

void suite_run_clear(SuiteRun *run)
{
    for (SideIndex side = 0; side < SIDE_COUNT; side++)
        fresh_copies_clear(&run->copies[side]);
}

bool suite_run_is_over(const SuiteRun *run)
{
    return run->details->stop_reason || !run->builds[SIDE_HEAD];
}

/* Whether any result is of that metric; true too when none has a value at all. */
static bool offers_metric(const ResultSet *results, const char *metric)
{
    bool has_values = false;
    for (unsigned i = 0; i < results->results->len; i++) {
        const Result *result = results->results->pdata[i];
        if (g_strcmp0(result->metric, metric) == 0)
            return true;
        has_values |= result->status == STATUS_OK;
    }
    return !has_values;
}

static void check_launch(SuiteRun *run, SideIndex side, Launch *launch)
{
    const char *metric = run->measured->policy.metric;
    if (launch->results && methods[run->plan.suite->method].metric && !offers_metric(launch->results, metric)) {
        g_clear_pointer(&launch->results, result_set_free);
        launch->error = g_strdup_printf("the method %s needs CPU time, and these %s results have no '%s'; "
                                        "use the method alternate",
                                        run->details->method, launch->format->name, metric);
    }
    if (launch->error) {
        log_warning("%s: on %s, %s", run->details->name, run->builds[side]->title, launch->error);
        take_side_out(run, side, launch->error, launch->output);
    } else {
        if (!side_details(run, side)->error)
            set_text(&side_details(run, side)->output, launch->output);
        set_text(&run->details->format, launch->format->name);
        if (!isnan(launch->busy_threads))
            run->details->busy_threads[side] = launch->busy_threads;
    }
}

static void warn_of_stale_programs(const SuiteRun *run, const char *cause)
{
    texts_add(run->all->warnings, "The programs of '%s' %s, so where they lie in memory may favour one side.",
              run->details->name, cause);
}

static void keep_used_files(SuiteRun *run, SideIndex side, Launch *launch, bool both_failed)
{
    const char *name = run->details->name;
    if (!run->builds[side])
        return;
    /* When only one side did, the watch is not the likely cause. */
    if (launch->failed_when_watched)
        texts_add(
            both_failed ? run->all->notes : run->all->warnings,
            "The suite '%s' failed on %s while benchbot watched which files it uses, and then ran well unwatched.",
            name, run->builds[side]->title);
    if (!launch->used_files)
        texts_add(
            run->all->notes,
            "benchbot could not see which files '%s' uses, so it would not notice both sides running the same code.",
            name);
    run->copies[side] = fresh_copies_choose(run->builds[side], launch->used_files, run->details->round_s);
    run->measured->used_files[side] = g_steal_pointer(&launch->used_files);
    if (run->copies[side].lacks_programs)
        warn_of_stale_programs(run, "are too large to copy for each round");
}

/* A harness may exit with an error because some benchmark fails, but one that fails on the baseline too explains only
 * the status that the baseline has. */
static void check_exit_status(SuiteRun *run, const ResultSet *base, const ResultSet *head)
{
    enum { LEAST_SIGNAL_STATUS = 128 };
    int usual = base ? base->exit_status : 0, status = head ? head->exit_status : 0;
    if (status == 0 || status == usual)
        return;
    bool has_new_failure = false;
    for (unsigned i = 0; i < head->results->len; i++) {
        const Result *result = head->results->pdata[i], *before = base ? result_set_find(base, result->key) : NULL;
        has_new_failure |= result->status == STATUS_FAILED && !(before && before->status == STATUS_FAILED);
    }
    if (status > LEAST_SIGNAL_STATUS ? !base || !has_new_failure : usual == 0 && !has_new_failure)
        text_replace(
            &run->details->head.error,
            g_strdup_printf("the suite exited with status %d, which its failed benchmarks do not explain", status));
}

/* Counts the round if it took longer than `uncounted_s`. */
static void launch_and_record(SuiteRun *run, LaunchPlan plan, double uncounted_s)
{
    SideIndex first = rounds_draw_first(&run->rounds, run->measured, run->random), order[SIDE_COUNT];
    const Build *builds[SIDE_COUNT];
    const FreshCopies *copies[SIDE_COUNT];
    unsigned count = 0;
    for (unsigned i = 0; i < SIDE_COUNT; i++) {
        order[count] = (first + i) % SIDE_COUNT;
        builds[count] = run->builds[order[count]];
        copies[count] = &run->copies[order[count]];
        count += builds[count] != NULL;
    }

    Launch launches[SIDE_COUNT] = { 0 };
    g_autoptr(GTimer) timer = g_timer_new();
    if (!fresh_copies_make(copies, count))
        warn_of_stale_programs(run, "could not be copied for each round");
    plan.watch_files = !run->has_launched;
    run->has_launched = true;
    launch_builds(&plan, builds, launches, count);
    run->details->round_s = g_timer_elapsed(timer, NULL);
    run->details->seconds += run->details->round_s;

    const ResultSet *results[SIDE_COUNT] = { NULL };
    bool interrupted = interrupt_pending();
    for (unsigned i = 0; i < count && !interrupted; i++) {
        check_launch(run, order[i], &launches[i]);
        if (plan.watch_files)
            keep_used_files(run, order[i], &launches[i], launches[count - 1 - i].failed_when_watched);
        results[order[i]] = launches[i].results;
    }
    check_exit_status(run, results[SIDE_BASE], results[SIDE_HEAD]);
    if (!interrupted && !suite_run_is_over(run) && run->details->round_s >= uncounted_s)
        record_round(run->measured, results[SIDE_BASE], results[SIDE_HEAD]);
    for (unsigned i = 0; i < count; i++)
        launch_clear(&launches[i]);
}

void suite_run_warm_up(SuiteRun *run, bool count_threads, double affordable_s)
{
    const Suite *suite = run->plan.suite;
    const Method *method = &methods[suite->method];
    /* To count threads, each side runs alone and unpinned, since a program may start as many as it has CPUs. */
    LaunchPlan plan = run->plan;
    if (count_threads || method->objection)
        plan = (LaunchPlan){ suite, plan.filter, .count_threads = true, .cpu = CPU_ANY };
    for (unsigned i = 0; i < MAX(suite->warmup, (unsigned)plan.count_threads); i++)
        if (!suite_run_is_over(run) && !interrupt_pending() && run->details->rounds == 0)
            launch_and_record(run, plan, plan.count_threads ? INFINITY : affordable_s);

    if (run->details->rounds > 0)
        texts_add(run->all->notes, "The suite '%s' is too slow for the budget to allow a warm-up.", suite->name);
    if (method->note && run->builds[SIDE_BASE] && run->builds[SIDE_HEAD])
        texts_add(run->all->notes, "%s", method->note);
    const char *objection = method->objection && !suite_run_is_over(run) ? method->objection(run->details) : NULL;
    if (objection)
        texts_add(run->all->warnings,
                  "The CPU time of 'method: %s' can mislead for the suite '%s': %s. Use 'method: alternate' for it.",
                  run->details->method, suite->name, objection);
}

void suite_run_round(SuiteRun *run)
{
    launch_and_record(run, run->plan, 0);
}
