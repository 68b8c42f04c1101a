#include "bot/measure/trial.h"

#include <math.h>
#include <sched.h>

#include "bot/log.h"
#include "bot/measure/machine.h"
#include "bot/process/interrupt.h"
#include "bot/secrets.h"
#include "report/util/text.h"

const char *side_name(SideIndex side)
{
    return side == SIDE_BASE ? "the baseline" : "the head";
}

static SuiteDetails *describe(const Site *site, const Suite *suite, Method method, Report *report)
{
    g_autofree char *name = secret_redact(suite->name);
    const char *shared_build = site->config->build;
    g_autofree char *build = shared_build ? g_strjoin("\n", shared_build, suite->build, NULL) : g_strdup(suite->build);
    SuiteDetails *details = report_add_suite(report, name);
    details->platform = g_strdup(report->platform);
    details->build = secret_redact(build);
    details->command = secret_redact(suite->run);
    details->format = g_strdup(suite->format);
    details->method = g_strdup(method_names[method]);
    details->machine = machine_describe();
    for (char **variable = suite->env; variable && *variable; variable++)
        g_ptr_array_add(details->env, secret_redact_variable(*variable));
    return details;
}

Trial *trial_new(const Site *site, const Suite *suite, Method method, Report *report)
{
    Trial *trial = g_new(Trial, 1);
    *trial = (Trial){
        .site = site,
        .suite = suite,
        .report = report,
        .details = describe(site, suite, method, report),
        .policy = config_policy(site->config, suite),
        .method = method,
        .cpu = suite->cpu,
        .runs = { site->checkouts->roots[SIDE_BASE] != NULL, true },
        .busy_threads = { NAN, NAN },
    };
    if (method == METHOD_TOGETHER) {
        trial->policy.metric = trial->policy.metric ? trial->policy.metric : METRIC_CPU_TIME;
        trial->cpu = suite->cpu == CPU_ANY ? (unsigned)MAX(0, sched_getcpu()) : suite->cpu;
    }
    trial->comparison = comparison_new(report, trial->details->name, &trial->policy);
    return trial;
}

void trial_free(void *trial)
{
    comparison_free(((Trial *)trial)->comparison);
    g_free(trial);
}

bool trial_is_over(const Trial *trial)
{
    return trial->details->stop_reason || !trial->runs[SIDE_HEAD];
}

static SuiteSide *side_details(Trial *trial, SideIndex side)
{
    return side == SIDE_BASE ? &trial->details->base : &trial->details->head;
}

static void set_text(char **field, const char *text)
{
    text_replace(field, text && *text ? g_strdup(text) : NULL);
}

void trial_fail(Trial *trial, SideIndex side, const Launch *launch)
{
    trial->runs[side] = false;
    set_text(&side_details(trial, side)->error, launch->error);
    set_text(&side_details(trial, side)->output, launch->output);
    /* Rounds without a partner add nothing to those that had one. */
    if (side == SIDE_BASE && trial->details->rounds > 0) {
        set_text(&trial->details->stop_reason, "failed");
        report_warn(trial->report, "The suite '%s' stopped after %u of its rounds, when it failed on the baseline.",
                    trial->details->name, trial->details->rounds);
    }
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

static void take_note(Trial *trial, SideIndex side, Launch *launch)
{
    if (launch->results && trial->method == METHOD_TOGETHER && !offers_metric(launch->results, trial->policy.metric)) {
        g_clear_pointer(&launch->results, result_set_free);
        launch->error = g_strdup_printf("the method together needs CPU time, and these %s results have no '%s'; "
                                        "use the method alternate",
                                        launch->format->name, trial->policy.metric);
    }
    if (launch->error) {
        log_warning("%s: on %s, %s", trial->details->name, side_name(side), launch->error);
        trial_fail(trial, side, launch);
    }
    if (!launch->results)
        return;
    set_text(&side_details(trial, side)->output, launch->output);
    set_text(&trial->details->format, launch->format->name);
    trial->has_cpu_time = launch->format->has_cpu_time && offers_metric(launch->results, METRIC_CPU_TIME);
    if (!isnan(launch->busy_threads))
        trial->busy_threads[side] = launch->busy_threads;
}

/* Counts the round if it took longer than `uncounted_s`. */
static void launch_and_record(Trial *trial, RoundPlan plan, GRand *random, double uncounted_s)
{
    SideIndex first =
        comparison_head_goes_first(trial->comparison, trial->suite->rounds, random) ? SIDE_HEAD : SIDE_BASE;
    for (unsigned i = 0; i < SIDE_COUNT; i++)
        if (trial->runs[(first + i) % SIDE_COUNT])
            plan.order[plan.side_count++] = (first + i) % SIDE_COUNT;

    Launch launches[SIDE_COUNT] = { 0 };
    g_autoptr(GTimer) timer = g_timer_new();
    launch_round(trial->site, trial->suite, &plan, launches);
    trial->round_s = g_timer_elapsed(timer, NULL);
    trial->details->seconds += trial->round_s;

    bool interrupted = interrupt_pending();
    for (SideIndex side = 0; side < SIDE_COUNT && !interrupted; side++)
        take_note(trial, side, &launches[side]);
    if (!interrupted && !trial_is_over(trial) && trial->round_s >= uncounted_s) {
        comparison_add_round(trial->comparison, launches[SIDE_BASE].results, launches[SIDE_HEAD].results);
        trial->details->rounds++;
    }
    for (SideIndex side = 0; side < SIDE_COUNT; side++)
        launch_clear(&launches[side]);
}

const char *trial_unlike_together(const Trial *trial)
{
    const double *threads = trial->busy_threads;
    if (fmin(threads[SIDE_BASE], threads[SIDE_HEAD]) < 0.5)
        return "it mostly waits";
    return fmax(threads[SIDE_BASE], threads[SIDE_HEAD]) > 1.5 ? "it uses several threads" : NULL;
}

void trial_warm_up(Trial *trial, GRand *random, bool count_threads, double affordable_s)
{
    /* Each side runs alone and unpinned here, since a program may start as many threads as it has CPUs. */
    bool probes = count_threads || trial->method == METHOD_TOGETHER;
    RoundPlan plan = { .count_threads = probes, .cpu = probes ? CPU_ANY : trial->cpu };
    for (unsigned i = 0; i < MAX(trial->suite->warmup, (unsigned)probes); i++)
        if (!trial_is_over(trial) && !interrupt_pending() && trial->details->rounds == 0)
            launch_and_record(trial, plan, random, probes ? INFINITY : affordable_s);

    if (trial->details->rounds > 0)
        report_note(trial->report, "The suite '%s' is too slow for the budget to allow a warm-up.",
                    trial->details->name);
    if (trial->method == METHOD_TOGETHER && trial->runs[SIDE_BASE] && trial->runs[SIDE_HEAD])
        report_note(trial->report,
                    "With the method together the sides share one CPU, so wall times are about doubled.");
    if (trial->method == METHOD_TOGETHER && !trial_is_over(trial) && trial_unlike_together(trial))
        report_warn(trial->report,
                    "The CPU time of 'method: together' can mislead for the suite '%s': %s. "
                    "Use 'method: alternate' for it.",
                    trial->details->name, trial_unlike_together(trial));
}

void trial_round(Trial *trial, GRand *random)
{
    launch_and_record(trial, (RoundPlan){ .together = trial->method == METHOD_TOGETHER, .cpu = trial->cpu }, random, 0);
}
