#include "bot/measure/experiment.h"

#include <math.h>

#include "bot/harness/harness.h"
#include "bot/log.h"
#include "bot/measure/round.h"
#include "bot/measure/warm_up.h"
#include "bot/process/interrupt.h"
#include "report/render/figures.h"
#include "report/util/text.h"

void experiment_clear(Experiment *experiment)
{
    g_clear_pointer(&experiment->suites, g_array_unref);
}

static void experiment_suite_clear(void *suite)
{
    g_clear_pointer(&((ExperimentSuite *)suite)->benchmarks, g_ptr_array_unref);
}

ExperimentSuite *experiment_add(Experiment *experiment, const Suite *suite)
{
    ExperimentSuite added = {
        .suite = suite,
        .style = { suite->sizes ? METHOD_ALTERNATE : suite->method, suite->run, suite->service,
                   .is_only_timed = g_strcmp0(suite->format, FORMAT_COMMAND) == 0, .timeout_s = suite->timeout_s,
                   .cpu = suite->cpu },
        .policy = config_policy(experiment->config, suite),
        .rounds = suite->rounds,
        .warmup = suite->warmup,
    };
    g_array_set_clear_func(experiment->suites, experiment_suite_clear);
    g_array_append_val(experiment->suites, added);
    return &g_array_index(experiment->suites, ExperimentSuite, experiment->suites->len - 1);
}

ExperimentSuite *experiment_add_rows(Experiment *experiment, const Suite *suite, const SuiteMeasurements *earlier,
                                     const Row *const *rows, unsigned count)
{
    ExperimentSuite *added = experiment_add(experiment, suite);
    added->earlier = earlier;
    added->benchmarks = g_ptr_array_new();
    for (unsigned i = 0; i < count; i++) {
        Benchmark *benchmark = suite_measurement_of(earlier, rows[i])->benchmark;
        if (!g_ptr_array_find(added->benchmarks, benchmark, NULL))
            g_ptr_array_add(added->benchmarks, benchmark);
    }
    return added;
}

void experiment_suite_make_plain(ExperimentSuite *suite)
{
    const Harness *harness = harness_find(suite->earlier->launches.harness);
    suite->style.method = METHOD_ALTERNATE;
    suite->style.cpu = CPU_ANY;
    g_autofree char *length =
        harness_plain_length(harness, suite->benchmarks ? suite->benchmarks : suite->earlier->benchmarks);
    suite->style.length = g_intern_string(length);
    suite->policy.summary = SUMMARY_MEAN;
    suite->warmup = 0;
}

void experiment_build(const Experiment *experiment, Build *build)
{
    g_autoptr(GPtrArray) suites = g_ptr_array_new();
    for (unsigned i = 0; i < experiment->suites->len; i++)
        g_ptr_array_add(suites, (Suite *)g_array_index(experiment->suites, ExperimentSuite, i).suite);
    build_make(build, experiment->config, suites, NULL);
}

/* An experiment under way. */
typedef struct {
    const Experiment *experiment;
    Planner planner;
    SuiteRun *runs;
    double start_s; /* of the budget, that was spent before it */
} Running;

static double time_left_s(const Running *running)
{
    const Budget *budget = running->experiment->budget;
    double usable = 1;
    for (Reserve reserve = 0; reserve < RESERVE_COUNT; reserve++)
        usable -= budget->reserves[reserve];
    return fmin(usable * budget->total_s, running->start_s + running->experiment->most_s) - budget->spent_s;
}

static void stop(SuiteRun *run, StopReason reason)
{
    static const char *const phrases[] = { [STOP_SETTLED] = "settled",
                                           [STOP_ROUNDS] = "done",
                                           [STOP_BUDGET] = "out of budget",
                                           [STOP_CANCELLED] = "cancelled" };
    SuiteDetails *details = run->details;
    details->stop = reason;
    g_autofree char *duration = figure_duration(details->seconds);
    log_info("%s: %s after %u round%s in %s", details->name, phrases[reason], details->rounds, plural(details->rounds),
             duration);
}

/* Charges the time since `timer` began, and lets the experiment see the round, if there was one. */
static void finish_launches(SuiteRun *run, unsigned rounds_before, GTimer *timer, double most_charged_s)
{
    const Experiment *experiment = run->experiment;
    bool is_enough = experiment->after_round && run->details->rounds > rounds_before &&
                     !experiment->after_round(run->measured, experiment->data);
    double seconds = g_timer_elapsed(timer, NULL);
    run->details->seconds += seconds;
    experiment->budget->spent_s += fmin(seconds, most_charged_s);
    if (is_enough && suite_run_goes_on(run))
        stop(run, STOP_SETTLED);
}

static void run_first_round(Running *running, unsigned index)
{
    SuiteRun *run = &running->runs[index];
    if (!suite_run_goes_on(run))
        return;
    log_activity("%s: measuring with the method %s", run->details->name, run->details->method);
    double share_s = fmax(0, running->planner.allowed_s) / running->experiment->suites->len;
    g_autoptr(GTimer) timer = g_timer_new();
    if (!running->experiment->has_no_warm_up)
        warm_up(run, share_s);
    while (suite_run_goes_on(run) && run->details->rounds == 0) {
        g_auto(Next) next = planner_choose_launches(&running->planner, index);
        round_run(run, &next);
    }
    finish_launches(run, 0, timer, share_s);
}

static bool take_next_step(Running *running)
{
    g_auto(Next) next = planner_next(&running->planner, time_left_s(running));
    if (next.kind == NEXT_DONE)
        return false;
    SuiteRun *run = &running->runs[next.suite];
    if (next.kind == NEXT_STOP || interrupt_pending()) {
        stop(run, next.kind == NEXT_STOP && !interrupt_pending() ? next.stop : STOP_CANCELLED);
        return true;
    }
    unsigned rounds = run->details->rounds;
    g_autofree char *left = figure_duration(fmax(0, time_left_s(running)));
    log_status("%s: round %u of at most %u, up to %s left", run->details->name, rounds + 1, run->measured->max_rounds,
               left);
    g_autoptr(GTimer) timer = g_timer_new();
    round_run(run, &next);
    finish_launches(run, rounds, timer, INFINITY);
    return true;
}

Measurements *experiment_run(const Experiment *experiment)
{
    Measurements *all = measurements_new();
    all->context = run_context_copy(experiment->context);
    unsigned count = experiment->suites->len;
    g_autofree SuiteRun *runs = g_new(SuiteRun, count);
    Running running = { experiment,
                        { all, g_new(SuitePlan, count), experiment->false_alarm_rate,
                          .least_rounds = experiment->least_rounds, .seeks_means = experiment->seeks_means,
                          .runs_all_rounds = experiment->runs_all_rounds },
                        runs,
                        experiment->budget->spent_s };
    running.planner.allowed_s = time_left_s(&running);
    for (unsigned i = 0; i < count; i++)
        runs[i] = suite_run_start(experiment, &g_array_index(experiment->suites, ExperimentSuite, i),
                                  &running.planner.suites[i], all);
    for (unsigned i = 0; i < count; i++)
        run_first_round(&running, i);
    if (experiment->after_start)
        experiment->after_start(all, experiment->data);

    running.planner.allowed_s = time_left_s(&running) + experiment->budget->spent_s - running.start_s;
    while (take_next_step(&running))
        continue;
    for (unsigned i = 0; i < count; i++)
        suite_run_clear(&runs[i]);
    planner_clear(&running.planner);
    all->cancelled = interrupt_pending();
    return all;
}
