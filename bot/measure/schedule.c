#include "bot/measure/schedule.h"

#include <math.h>

#include "bot/log.h"
#include "bot/process/interrupt.h"
#include "report/render/figures.h"

enum { LOG_INTERVAL_S = 30 };

double schedule_alpha(const Schedule *schedule, const GPtrArray *trials)
{
    unsigned tests = 0;
    for (unsigned i = 0; i < trials->len; i++)
        tests += comparison_test_count(((const Trial *)trials->pdata[i])->comparison);
    return schedule->false_alarm_rate / MAX(1, tests);
}

static double budget_left_s(const Schedule *schedule, const GPtrArray *trials)
{
    double left_s = schedule->budget_s;
    for (unsigned i = 0; i < trials->len; i++)
        left_s -= ((const Trial *)trials->pdata[i])->details->seconds;
    return left_s;
}

static void stop(Trial *trial, const char *reason, const char *phrase)
{
    SuiteDetails *details = trial->details;
    details->stop_reason = g_strdup(reason);
    g_autofree char *duration = figure_duration(details->seconds);
    log_info("%s: %s after %u round%s in %s", details->name, phrase, details->rounds, details->rounds == 1 ? "" : "s",
             duration);
}

static void look(const Schedule *schedule, const GPtrArray *trials, Trial *trial)
{
    if (trial_is_over(trial) || interrupt_pending())
        return;
    bool settled = comparison_look(trial->comparison, trial->suite->rounds, schedule_alpha(schedule, trials));
    if (trial->details->rounds >= trial->suite->rounds)
        stop(trial, "rounds", "done");
    else if (settled && !schedule->calibrating)
        stop(trial, "settled", "settled");
}

/* The undecided trial that has had the least time, so that each gets an equal share of what the others leave. */
static Trial *next_trial(const GPtrArray *trials)
{
    Trial *next = NULL;
    for (unsigned i = 0; i < trials->len; i++) {
        Trial *trial = trials->pdata[i];
        if (!trial_is_over(trial) && (!next || trial->details->seconds < next->details->seconds))
            next = trial;
    }
    return next;
}

static void show_progress(const Schedule *schedule, const GPtrArray *trials, const Trial *current, GTimer *since_logged)
{
    double needed_s = 0;
    for (unsigned i = 0; i < trials->len; i++) {
        const Trial *trial = trials->pdata[i];
        if (!trial_is_over(trial))
            needed_s += trial->round_s * (trial->suite->rounds - trial->details->rounds);
    }
    g_autofree char *left = figure_duration(fmin(needed_s, budget_left_s(schedule, trials)));
    g_autofree char *line = g_strdup_printf("%s: round %u of at most %u, up to %s left", current->details->name,
                                            current->details->rounds + 1, current->suite->rounds, left);
    log_status("%s", line);
    if (!log_is_terminal(stderr) && g_timer_elapsed(since_logged, NULL) >= LOG_INTERVAL_S) {
        log_info("%s", line);
        g_timer_start(since_logged);
    }
}

static void run_first_round(const Schedule *schedule, Trial *trial)
{
    if (trial_is_over(trial) || interrupt_pending())
        return;
    log_info("%s: measuring with the method %s", trial->details->name, method_names[trial->method]);
    trial_warm_up(trial, schedule->random, schedule->calibrating, schedule->budget_s / 2);
    if (!trial_is_over(trial) && trial->details->rounds == 0)
        trial_round(trial, schedule->random);
}

void schedule_run(const Schedule *schedule, const GPtrArray *trials)
{
    /* No look is taken until every suite has shown how many benchmarks share the false-alarm rate. */
    for (unsigned i = 0; i < trials->len; i++)
        run_first_round(schedule, trials->pdata[i]);
    for (unsigned i = 0; i < trials->len; i++)
        look(schedule, trials, trials->pdata[i]);

    g_autoptr(GTimer) since_logged = g_timer_new();
    for (Trial *trial; (trial = next_trial(trials));) {
        if (interrupt_pending()) {
            stop(trial, "cancelled", "cancelled");
        } else if (trial->round_s > budget_left_s(schedule, trials)) {
            stop(trial, "budget", "out of budget");
        } else {
            show_progress(schedule, trials, trial, since_logged);
            trial_round(trial, schedule->random);
            look(schedule, trials, trial);
        }
    }
}
