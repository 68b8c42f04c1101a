#include "bot/measure/schedule.h"

#include <math.h>

#include "bot/log.h"
#include "bot/measure/methods/method.h"
#include "bot/measure/round.h"
#include "bot/process/interrupt.h"
#include "report/render/figures.h"
#include "report/util/text.h"

static double budget_left_s(const Schedule *schedule, const SuiteRun *runs)
{
    double left_s = schedule->config->budget_s;
    for (unsigned i = 0; i < schedule->config->suites->len; i++)
        left_s -= runs[i].details->seconds - runs[i].excused_s;
    return left_s;
}

static void stop(SuiteRun *run, StopReason reason, const char *phrase)
{
    SuiteDetails *details = run->details;
    details->stop = reason;
    g_autofree char *duration = figure_duration(details->seconds);
    log_info("%s: %s after %u round%s in %s", details->name, phrase, details->rounds, plural(details->rounds),
             duration);
}

/* For all the rounds that are still allowed. */
static double time_needed_s(const Schedule *schedule, const SuiteRun *runs)
{
    double needed_s = 0;
    for (const SuiteRun *run = runs; run < runs + schedule->config->suites->len; run++)
        if (!suite_run_is_over(run))
            needed_s += round_expected_s(run) * (run->measured->max_rounds - run->details->rounds);
    return needed_s;
}

static void stop_if_done(const Schedule *schedule, const SuiteRun *runs, SuiteRun *run)
{
    if (suite_run_is_over(run) || interrupt_pending())
        return;
    if (schedule->config->suites->len > 1)
        run->looks_far_worse = rounds_suggest_large_slowdown(run->measured);
    double alpha = measurements_alpha(run->all, schedule->config->false_alarm_rate),
           left_s = budget_left_s(schedule, runs);
    run->rounds.can_select = round_can_select(run);
    run->rounds.is_short_of_time |= run->filter_use == FILTER_OBEYED && left_s < schedule->config->budget_s / 2 &&
                                    time_needed_s(schedule, runs) > left_s;
    run->is_nearly_out_of_time =
        !schedule->calibrating && run->rounds.is_short_of_time && left_s < schedule->config->budget_s / 6;
    if (run->details->rounds >= run->measured->max_rounds)
        stop(run, STOP_ROUNDS, "done");
    else if (methods[run->plan.suite->method].most_rounds > 0 && rounds_repeat_exactly(run->measured))
        stop(run, STOP_SETTLED, "settled");
    else if (!schedule->calibrating && rounds_are_enough(&run->rounds, run->measured, alpha))
        stop(run, run->rounds.cut_short ? STOP_BUDGET : STOP_SETTLED,
             run->rounds.cut_short ? "nothing suspect left" : "settled");
}

/* What may be a large slowdown is the most worth knowing, so its suite's time counts for a quarter. */
static double time_had_s(const SuiteRun *run)
{
    return run->details->seconds / (run->looks_far_worse ? 4 : 1);
}

/* The undecided suite that has had the least time, so that each gets an equal share of what the others leave. */
static SuiteRun *next_run(SuiteRun *runs, unsigned count)
{
    SuiteRun *next = NULL;
    for (SuiteRun *run = runs; run < runs + count; run++)
        if (!suite_run_is_over(run) && (!next || time_had_s(run) < time_had_s(next)))
            next = run;
    return next;
}

static bool needs_aligned_rounds(const Measurements *all)
{
    for (unsigned i = 0; i < all->suites->len; i++) {
        const SuiteMeasurements *suite = all->suites->pdata[i];
        if (suite->align_flag && rounds_suggest_layout(suite))
            return true;
    }
    return false;
}

static void show_progress(const Schedule *schedule, const SuiteRun *runs, const SuiteRun *current)
{
    g_autofree char *left = figure_duration(fmin(time_needed_s(schedule, runs), budget_left_s(schedule, runs)));
    unsigned wanted = suite_run_wanted(current);
    log_status("%s: round %u of at most %u, %u benchmark%s open, up to %s left", current->details->name,
               current->details->rounds + 1, current->measured->max_rounds, wanted, plural(wanted), left);
}

static void run_first_round(const Schedule *schedule, SuiteRun *run)
{
    if (suite_run_is_over(run) || interrupt_pending())
        return;
    log_activity("%s: measuring with the method %s", run->details->name, run->details->method);
    double share_s = schedule->config->budget_s / schedule->config->suites->len;
    warm_up(run, &(WarmUp){ schedule->calibrating, share_s, schedule->skip });
    if (!suite_run_is_over(run) && !interrupt_pending() && run->details->rounds == 0)
        round_run(run);
    run->excused_s = fmax(0, run->details->seconds - share_s);
}

void schedule_start(Schedule *schedule, Measurements *all)
{
    const GPtrArray *suites = schedule->config->suites;
    schedule->runs = g_new(SuiteRun, suites->len);
    for (unsigned i = 0; i < suites->len; i++)
        schedule->runs[i] =
            suite_run_start(schedule->config, suites->pdata[i], schedule->builds, schedule->random, all);
    for (unsigned i = 0; i < suites->len; i++)
        run_first_round(schedule, &schedule->runs[i]);
}

void schedule_finish(Schedule *schedule, Measurements *all)
{
    unsigned count = schedule->config->suites->len;
    g_autofree SuiteRun *runs = g_steal_pointer(&schedule->runs);
    for (unsigned i = 0; i < count; i++)
        stop_if_done(schedule, runs, &runs[i]);

    double reserve_s = ALIGNED_BUDGET_SHARE * schedule->config->budget_s;
    for (SuiteRun *run; (run = next_run(runs, count));) {
        double left_after_s = budget_left_s(schedule, runs) - round_expected_s(run);
        if (reserve_s > 0 && left_after_s < reserve_s && !needs_aligned_rounds(all))
            reserve_s = 0;
        if (interrupt_pending()) {
            stop(run, STOP_CANCELLED, "cancelled");
        } else if (left_after_s < reserve_s) {
            stop(run, STOP_BUDGET, "out of budget");
        } else {
            show_progress(schedule, runs, run);
            round_run(run);
            stop_if_done(schedule, runs, run);
        }
    }
    for (unsigned i = 0; i < count; i++)
        suite_run_clear(&runs[i]);
    all->cancelled = interrupt_pending();
}
