#include "bot/measure/schedule.h"

#include <math.h>

#include "bot/log.h"
#include "bot/measure/suite_run.h"
#include "bot/process/interrupt.h"
#include "report/render/figures.h"
#include "report/util/text.h"

enum { LOG_INTERVAL_S = 30 };

static double budget_left_s(const Schedule *schedule, const SuiteRun *runs)
{
    double left_s = schedule->config->budget_s;
    for (unsigned i = 0; i < schedule->config->suites->len; i++)
        left_s -= runs[i].details->seconds;
    return left_s;
}

static void stop(SuiteRun *run, const char *reason, const char *phrase)
{
    SuiteDetails *details = run->details;
    details->stop_reason = g_strdup(reason);
    g_autofree char *duration = figure_duration(details->seconds);
    log_info("%s: %s after %u round%s in %s", details->name, phrase, details->rounds, plural(details->rounds),
             duration);
}

static void stop_if_done(const Schedule *schedule, SuiteRun *run)
{
    if (suite_run_is_over(run) || interrupt_pending())
        return;
    double alpha = measurements_alpha(run->all, schedule->config->false_alarm_rate);
    if (run->details->rounds >= run->measured->max_rounds)
        stop(run, "rounds", "done");
    else if (!schedule->calibrating && rounds_are_enough(&run->rounds, run->measured, alpha))
        stop(run, "settled", "settled");
}

/* The undecided suite that has had the least time, so that each gets an equal share of what the others leave. */
static SuiteRun *next_run(SuiteRun *runs, unsigned count)
{
    SuiteRun *next = NULL;
    for (SuiteRun *run = runs; run < runs + count; run++)
        if (!suite_run_is_over(run) && (!next || run->details->seconds < next->details->seconds))
            next = run;
    return next;
}

static void show_progress(const Schedule *schedule, const SuiteRun *runs, const SuiteRun *current, GTimer *since_logged)
{
    double needed_s = 0;
    for (const SuiteRun *run = runs; run < runs + schedule->config->suites->len; run++)
        if (!suite_run_is_over(run))
            needed_s += run->details->round_s * (run->measured->max_rounds - run->details->rounds);
    g_autofree char *left = figure_duration(fmin(needed_s, budget_left_s(schedule, runs)));
    g_autofree char *line = g_strdup_printf("%s: round %u of at most %u, up to %s left", current->details->name,
                                            current->details->rounds + 1, current->measured->max_rounds, left);
    log_status("%s", line);
    if (!log_is_terminal(stderr) && g_timer_elapsed(since_logged, NULL) >= LOG_INTERVAL_S) {
        log_info("%s", line);
        g_timer_start(since_logged);
    }
}

static void run_first_round(const Schedule *schedule, SuiteRun *run)
{
    if (suite_run_is_over(run) || interrupt_pending())
        return;
    log_info("%s: measuring with the method %s", run->details->name, run->details->method);
    suite_run_warm_up(run, schedule->calibrating, schedule->config->budget_s / 2);
    if (!suite_run_is_over(run) && run->details->rounds == 0)
        suite_run_round(run);
}

void schedule_run(const Schedule *schedule, Measurements *all)
{
    const GPtrArray *suites = schedule->config->suites;
    g_autofree SuiteRun *runs = g_new(SuiteRun, suites->len);
    for (unsigned i = 0; i < suites->len; i++)
        runs[i] = suite_run_start(schedule->config, suites->pdata[i], schedule->builds, schedule->random, all);

    /* No look is taken until every suite has shown how many benchmarks share the false-alarm rate. */
    for (unsigned i = 0; i < suites->len; i++)
        run_first_round(schedule, &runs[i]);
    for (unsigned i = 0; i < suites->len; i++)
        stop_if_done(schedule, &runs[i]);

    g_autoptr(GTimer) since_logged = g_timer_new();
    for (SuiteRun *run; (run = next_run(runs, suites->len));) {
        if (interrupt_pending()) {
            stop(run, "cancelled", "cancelled");
        } else if (run->details->round_s > budget_left_s(schedule, runs)) {
            stop(run, "budget", "out of budget");
        } else {
            show_progress(schedule, runs, run, since_logged);
            suite_run_round(run);
            stop_if_done(schedule, run);
        }
    }
    all->cancelled = interrupt_pending();
}
