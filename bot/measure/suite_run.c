#include "bot/measure/suite_run.h"

#include <math.h>
#include <sched.h>
#include <string.h>

#include "bot/config/matrix.h"
#include "bot/harness/harness.h"
#include "bot/log.h"
#include "bot/measure/machine.h"
#include "bot/measure/methods/method.h"
#include "bot/process/environment.h"
#include "bot/process/interrupt.h"
#include "report/util/secrets.h"
#include "report/util/text.h"

/* `more` may be NULL. */
static void add_to_machine(SuiteDetails *details, const char *more)
{
    g_autofree char *shown = secret_redact(more);
    if (shown && *shown && !strstr(details->machine, shown))
        text_replace(&details->machine, g_strconcat(details->machine, ", ", shown, NULL));
}

static void describe(SuiteDetails *details, const Experiment *experiment, const ExperimentSuite *asked)
{
    const Config *config = experiment->config;
    const Suite *suite = asked->suite;
    details->build = config->build ? g_strjoin("\n", config->build, suite->build, NULL) : g_strdup(suite->build);
    details->command = g_strdup(suite->run);
    details->format = g_strdup(suite->format);
    details->method = g_strdup(method_names[asked->style.method]);
    details->machine = machine_describe();
    add_to_machine(details, experiment->machines ? g_hash_table_lookup(experiment->machines, suite->name) : NULL);
    for (char **variable = suite->env; variable && *variable; variable++)
        if (!environment_sets_again(variable))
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
    if (side == SIDE_HEAD || run->details->rounds > 0)
        run->details->stop = STOP_FAILED;
    if (side == SIDE_BASE && run->details->rounds > 0)
        texts_add(run->all->warnings, "The suite '%s' stopped after %u of its rounds, when it failed on the baseline.",
                  run->details->name, run->details->rounds);
}

void suite_run_learn_names(SuiteRun *run, const SuiteMeasurements *listed)
{
    for (unsigned i = 0; i < listed->benchmarks->len; i++) {
        const Benchmark *benchmark = listed->benchmarks->pdata[i];
        g_hash_table_add(run->plan.known_names, suite_without_variant(run->plan.suite, benchmark->first->first->name));
        if (benchmark->former_name && !run->plan.suite->service)
            g_hash_table_add(run->plan.known_names, suite_without_variant(run->plan.suite, benchmark->former_name));
    }
}

static void narrow(SuiteRun *run, const SuiteMeasurements *earlier, const GPtrArray *benchmarks)
{
    run->measured->only = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < benchmarks->len; i++)
        g_hash_table_add(run->measured->only, g_strdup(((const Benchmark *)benchmarks->pdata[i])->first->first->name));
    /* A server's figures are of its whole load. */
    run->plan.filter = run->own_filter =
        run->plan.suite->service
            ? NULL
            : harness_filter(harness_find(earlier->launches.harness), run->plan.suite->filter_separator, benchmarks);
}

SuiteRun suite_run_start(const Experiment *experiment, const ExperimentSuite *asked, SuitePlan *progress,
                         Measurements *all)
{
    const Suite *suite = asked->suite;
    const Method *method = &methods[asked->style.method];
    Policy policy = asked->policy;
    policy.metric = policy.metric ? policy.metric : method->metric;
    SuiteMeasurements *measured = measurements_add_suite(all, suite->name, &policy);
    measured->max_rounds = method->most_rounds > 0 ? MIN(method->most_rounds, asked->rounds) : asked->rounds;
    describe(measured->details, experiment, asked);
    measured->variant = suite->matrix ? suite_variant(suite) : NULL;
    *progress = (SuitePlan){ measured, .is_exact = method->most_rounds > 0 || suite->sizes };

    unsigned cpu =
        method->shares_cpu && asked->style.cpu == CPU_ANY ? (unsigned)MAX(0, sched_getcpu()) : asked->style.cpu;
    SuiteRun run = {
        .experiment = experiment,
        .progress = progress,
        .warmup = asked->warmup,
        .all = all,
        .measured = measured,
        .details = measured->details,
        .builds = { asked->is_head_only ? NULL : experiment->builds[SIDE_BASE], experiment->builds[SIDE_HEAD] },
        .plan = { suite, asked->style, experiment->config->filter_text,
                  g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), .at_once = method->shares_cpu,
                  .cpu = cpu },
    };
    if (asked->earlier && asked->earlier->renames)
        run.plan.renames = measured->renames = g_hash_table_ref(asked->earlier->renames);
    if (asked->earlier)
        suite_run_learn_names(&run, asked->earlier);
    if (asked->earlier && asked->benchmarks)
        narrow(&run, asked->earlier, asked->benchmarks);
    for (SideIndex side = 0; side < SIDE_COUNT; side++) {
        const BuildFailure *failure = run.builds[side] ? build_failure(run.builds[side], suite) : NULL;
        if (failure)
            take_side_out(&run, side, failure->error, failure->output);
    }
    measured->launches.has_spare_cpus = g_get_num_processors() > 1;
    measured->launches.shares_cpu = measured->shared_cpu = method->shares_cpu && run.builds[SIDE_BASE];
    return run;
}

void suite_run_clear(SuiteRun *run)
{
    for (SideIndex side = 0; side < SIDE_COUNT; side++)
        fresh_copies_clear(&run->copies[side]);
    g_hash_table_unref(run->plan.known_names);
    g_free(run->own_filter);
}

bool suite_run_goes_on(const SuiteRun *run)
{
    return run->details->stop == STOP_NONE && !interrupt_pending();
}

void launches_clear(Launches *launches)
{
    for (SideIndex side = 0; side < SIDE_COUNT; side++)
        launch_clear(&launches->of[side]);
}

Launches launch_sides(const LaunchPlan *plan, const Build *const builds[SIDE_COUNT], SideIndex first)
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
    launch_builds(plan, ordered, launched, count);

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
        set_text(&run->details->format, launch->format ? launch->format->name : NULL);
        add_to_machine(run->details, launch->results->device);
        if (!isnan(launch->busy_threads))
            run->measured->launches.busy_threads[side] = launch->busy_threads;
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
    run->plan.at_once = false;
    run->plan.cpu = run->plan.style.cpu;
    run->measured->launches.shares_cpu = false;
    for (unsigned i = 0; i < run->measured->benchmarks->len; i++)
        ((Benchmark *)run->measured->benchmarks->pdata[i])->needs_own_cpu = false;
}
