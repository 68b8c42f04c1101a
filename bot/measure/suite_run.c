#include "bot/measure/suite_run.h"

#include <math.h>
#include <sched.h>

#include "bot/log.h"
#include "bot/measure/machine.h"
#include "bot/measure/methods/method.h"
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
        run->details->stop = STOP_FAILED;
        texts_add(run->all->warnings, "The suite '%s' stopped after %u of its rounds, when it failed on the baseline.",
                  run->details->name, run->details->rounds);
    }
}

SuiteRun suite_run_start(const Config *config, const Suite *suite, Build *const builds[SIDE_COUNT], GRand *random,
                         Measurements *all)
{
    Policy policy = method_policy(config, suite);
    SuiteMeasurements *measured = measurements_add_suite(all, suite->name, &policy);
    unsigned most_rounds = methods[suite->method].most_rounds;
    measured->max_rounds = most_rounds > 0 ? MIN(most_rounds, suite->rounds) : suite->rounds;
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
    g_clear_pointer(&run->names, g_hash_table_unref);
}

bool suite_run_is_over(const SuiteRun *run)
{
    return run->details->stop != STOP_NONE || !run->builds[SIDE_HEAD];
}

unsigned suite_run_wanted(const SuiteRun *run)
{
    unsigned count = 0;
    for (unsigned i = 0; i < run->measured->measurements->len; i++)
        count += measurement_is_wanted(run->measured->measurements->pdata[i]);
    return count;
}

void launches_clear(Launches *launches)
{
    for (SideIndex side = 0; side < SIDE_COUNT; side++)
        launch_clear(&launches->of[side]);
}

Launches suite_run_launch(SuiteRun *run, const LaunchPlan *plan, const Build *const builds[SIDE_COUNT], SideIndex first)
{
    SideIndex order[SIDE_COUNT];
    const Build *ordered[SIDE_COUNT];
    unsigned count = 0;
    for (unsigned i = 0; i < SIDE_COUNT; i++) {
        order[count] = (first + i) % SIDE_COUNT;
        ordered[count] = builds[order[count]];
        count += ordered[count] != NULL;
    }
    Launch launched[SIDE_COUNT] = { 0 };
    g_autoptr(GTimer) timer = g_timer_new();
    launch_builds(plan, ordered, launched, count);
    run->details->seconds += g_timer_elapsed(timer, NULL);

    Launches launches = { 0 };
    for (unsigned i = 0; i < count; i++)
        launches.of[order[i]] = launched[i];
    return launches;
}

static void check_launch(SuiteRun *run, SideIndex side, const Launch *launch)
{
    if (launch->error) {
        log_warning("%s: on %s, %s", run->details->name, run->builds[side]->title, launch->error);
        take_side_out(run, side, launch->error, launch->output);
    } else if (launch->results) {
        if (!side_details(run, side)->error)
            set_text(&side_details(run, side)->output, launch->output);
        set_text(&run->details->format, launch->format->name);
        if (!isnan(launch->busy_threads))
            run->details->busy_threads[side] = launch->busy_threads;
    }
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

void suite_run_check(SuiteRun *run, const Launches *launches)
{
    for (SideIndex side = 0; side < SIDE_COUNT; side++)
        check_launch(run, side, &launches->of[side]);
    check_exit_status(run, launches->of[SIDE_BASE].results, launches->of[SIDE_HEAD].results);
}

void suite_run_stop_sharing(SuiteRun *run, const char *cause)
{
    texts_add(run->all->warnings,
              "The suite '%s' was measured with the method alternate, since it reports no CPU time and %s. Sharing a "
              "CPU would have stretched its times.",
              run->details->name, cause);
    set_text(&run->details->method, method_names[METHOD_ALTERNATE]);
    run->plan.at_once = run->uses_short_samples = false;
    run->plan.cpu = run->plan.suite->cpu;
    for (unsigned i = 0; i < run->measured->measurements->len; i++)
        ((const Measurement *)run->measured->measurements->pdata[i])->benchmark->needs_own_cpu = false;
}
