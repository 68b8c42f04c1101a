#include "bot/init/trial.h"

#include <math.h>

#include "bot/log.h"
#include "bot/process/interrupt.h"
#include "bot/run/run.h"
#include "report/compare/judge.h"
#include "report/compare/sensitivity.h"
#include "report/stats/summary.h"
#include "report/util/text.h"

enum {
    USUAL_BUDGET_MINUTES = 3,
    MOST_BUDGET_MINUTES = 30,
    WANTED_ROUNDS = 40, /* many short launches tell more than a few long ones */
    FEWEST_ROUNDS = 16, /* for which the budget is raised */
    NOISE_ROUNDS = 10,
    LEAST_NOISE_BUDGET_S = 30,
    MOST_NOISE_BUDGET_S = 90,
    LONGEST_LAUNCH_S = 20 * 60,
};

static ProposedSuite *suite_at(const Proposal *proposal, unsigned index)
{
    return &g_array_index(proposal->suites, ProposedSuite, index);
}

static void read_rows(ProposedSuite *suite, const Report *report)
{
    suite->benchmarks = 0;
    for (unsigned i = 0; i < report->rows->len; i++) {
        const Row *row = report->rows->pdata[i];
        if (g_strcmp0(row->suite, suite->draft->name) != 0)
            continue;
        suite->benchmarks += row_decides(row) && !row->watched;
        /* The best of short samples leaves out the collector's work, so the allocations have to stand for it. */
        if (!suite->watch && !row->is_main && row->role == ROLE_COUNT && row->kind == FIGURE_OTHER &&
            g_regex_match_simple("^\\w[\\w/]*\\z", row->metric, G_REGEX_RAW, 0))
            suite->watch = g_intern_string(row->metric);
    }
}

/* NULL when it works. */
static char *failure_of(const SuiteDetails *details, unsigned benchmarks)
{
    const SuiteSide *side = details->head.error ? &details->head : &details->base;
    if (side->error && side->output)
        log_info("%s", side->output);
    return side->error      ? failure_with_reason(side->error, side->output)
           : benchmarks > 0 ? NULL
                            : g_strdup("no benchmark gave a figure");
}

static void read_outcome(ProposedSuite *suite, const SuiteMeasurements *measured, const Report *report)
{
    const SuiteDetails *details = measured->details;
    read_rows(suite, report);
    suite->round_s = measured->launches.round_s;
    if (measured->launches.objection) {
        suite->method = METHOD_ALTERNATE;
        suite->objection = measured->launches.objection;
    }
    suite->failure = failure_of(details, suite->benchmarks);
}

/* The very text that would be written. */
static Config *proposed_config(const Proposal *proposal, GError **error)
{
    g_autofree char *text = proposal_config(proposal);
    Config *config = config_parse(text, CONFIG_FILE_NAME, error);
    if (config)
        config_select_suites(config, NULL, 1, 1, NULL);
    return config;
}

static Measurements *measure(Run *run, const Config *config, unsigned rounds, double seconds)
{
    g_auto(Experiment) experiment = run_experiment(run);
    experiment.config = config;
    experiment.budget = &(Budget){ .total_s = seconds };
    experiment.runs_all_rounds = experiment.counts_threads = true;
    for (unsigned i = 0; i < config->suites->len; i++) {
        ExperimentSuite *added = experiment_add(&experiment, config->suites->pdata[i]);
        added->rounds = rounds;
        added->style.timeout_s = LONGEST_LAUNCH_S;
    }
    Measurements *all = experiment_run(&experiment);
    run_check_code(all, run);
    return all;
}

/* `config` has those of the proposal's suites that have not failed. */
static Report *try_config(Run *run, const Config *config, Proposal *proposal, unsigned rounds, double seconds)
{
    g_autoptr(Measurements) all = measure(run, config, rounds, seconds);
    Report *report = judge(all, config->false_alarm_rate);
    for (unsigned i = 0, next = 0; i < proposal->suites->len && !interrupt_pending(); i++)
        if (!suite_at(proposal, i)->failure)
            read_outcome(suite_at(proposal, i), all->suites->pdata[next++], report);
    return report;
}

/* Lengthens the launches as far as the wanted rounds still fit into the suite's share. */
static void choose_length(ProposedSuite *suite, double share_s)
{
    if (!suite->draft->harness)
        return;
    const LaunchLength *length = &suite->draft->harness->length;
    double spare_s = share_s / WANTED_ROUNDS - suite->round_s;
    suite->each_s = fmin(length->most_s, length->least_s + fmax(0, spare_s) / (SIDE_COUNT * suite->benchmarks));
}

static double typical_detectable(const ProposedSuite *suite, const Report *report)
{
    g_autofree double *changes = g_new(double, report->rows->len);
    size_t count = 0;
    for (unsigned i = 0; i < report->rows->len; i++) {
        const Row *row = report->rows->pdata[i];
        double noise = row_decides(row) && !row->watched && g_strcmp0(row->suite, suite->draft->name) == 0
                           ? row_pair_noise(row)
                           : NAN;
        if (isfinite(noise))
            changes[count++] =
                fmax(row->threshold,
                     change_detectable_in(suite->rounds, noise, report->false_alarm_rate / report->tally.compared));
    }
    return stats_median(changes, count);
}

/* Suites get equal time, and what a quick one leaves goes to the others. */
static double time_for_each_s(const Proposal *proposal, unsigned most_rounds)
{
    double each_s = 0;
    for (unsigned pass = 0; pass < proposal->suites->len; pass++) {
        double left_s = FIRST_PASS_SHARE * 60.0 * proposal->budget_minutes;
        unsigned sharing = 0;
        for (unsigned i = 0; i < proposal->suites->len; i++) {
            const ProposedSuite *suite = suite_at(proposal, i);
            double needed_s = suite->failure ? 0 : suite->round_s * (most_rounds + 1);
            left_s -= needed_s <= each_s ? needed_s : 0;
            sharing += needed_s > each_s;
        }
        each_s = sharing > 0 ? left_s / sharing : INFINITY;
    }
    return each_s;
}

/* Works out what the budget buys. Returns whether every suite gets enough rounds to earn a tick, or all that it may. */
static bool spend_budget(Proposal *proposal, const Report *report, unsigned most_rounds)
{
    /* With that, most benchmarks are known to within 10%. */
    static const double enough_detectable = 0.12;
    double each_s = time_for_each_s(proposal, most_rounds);
    bool is_enough = true;
    for (unsigned i = 0; i < proposal->suites->len; i++) {
        ProposedSuite *suite = suite_at(proposal, i);
        if (suite->failure)
            continue;
        suite->rounds = (unsigned)fmax(2, fmin(most_rounds, each_s / suite->round_s - 1));
        suite->detectable = typical_detectable(suite, report);
        is_enough &= suite->rounds == most_rounds ||
                     (suite->rounds >= FEWEST_ROUNDS && !(suite->detectable > enough_detectable));
    }
    return is_enough;
}

bool trial_run(Proposal *proposal, RunRequest *request, GError **error)
{
    proposal->budget_minutes = USUAL_BUDGET_MINUTES;
    for (unsigned i = 0; i < proposal->suites->len; i++) {
        ProposedSuite *suite = suite_at(proposal, i);
        const Harness *harness = suite->draft->harness;
        suite->each_s = harness ? harness->length.least_s : 0;
        suite->method = harness && harness->may_share_cpu ? METHOD_TOGETHER : METHOD_ALTERNATE;
    }
    log_info("Trying each suite, with the shortest launches");
    double budget_s = 60.0 * USUAL_BUDGET_MINUTES;
    g_auto(Run) run = { 0 };
    request->config = proposed_config(proposal, error);
    if (!request->config || !run_open(&run, request, request->config->cache, error))
        return false;
    report_free(try_config(&run, request->config, proposal, 1, budget_s));
    unsigned working = proposal_count_working(proposal);
    if (working == 0 || interrupt_pending())
        return true;

    double slowest_s = 0;
    for (unsigned i = 0; i < proposal->suites->len; i++) {
        if (suite_at(proposal, i)->failure)
            continue;
        choose_length(suite_at(proposal, i), budget_s / working);
        slowest_s = fmax(slowest_s, suite_at(proposal, i)->round_s);
    }
    double noise_s = CLAMP(5 * slowest_s * working, LEAST_NOISE_BUDGET_S, MOST_NOISE_BUDGET_S);
    log_info("Measuring the noise, with the chosen launches");
    g_autoptr(Config) chosen = proposed_config(proposal, error);
    if (!chosen)
        return false;
    g_autoptr(Report) second = try_config(&run, chosen, proposal, NOISE_ROUNDS, noise_s);
    unsigned most_rounds = chosen->defaults->rounds;
    while (!spend_budget(proposal, second, most_rounds) && proposal->budget_minutes < MOST_BUDGET_MINUTES)
        proposal->budget_minutes++;
    log_warnings(request->warnings);
    log_warnings(run.builds.warnings);
    log_warnings(second->warnings);
    return true;
}

static unsigned count_figures(const Report *report, const char *suite)
{
    unsigned count = 0;
    for (unsigned i = 0; i < report->rows->len; i++) {
        const Row *row = report->rows->pdata[i];
        count += row_decides(row) && g_strcmp0(row->suite, suite) == 0;
    }
    return count;
}

bool trial_check(RunRequest *request, GError **error)
{
    log_info("Trying each suite of " CONFIG_FILE_NAME);
    g_auto(Run) run = { 0 };
    if (!run_open(&run, request, request->config->cache, error))
        return false;
    g_autoptr(Measurements) all = measure(&run, request->config, 1, 60.0 * USUAL_BUDGET_MINUTES);
    g_autoptr(Report) report = judge(all, request->config->false_alarm_rate);
    for (unsigned i = 0; i < all->suites->len && !interrupt_pending(); i++) {
        const SuiteDetails *details = ((const SuiteMeasurements *)all->suites->pdata[i])->details;
        unsigned count = count_figures(report, details->name);
        g_autofree char *failure = failure_of(details, count);
        if (failure)
            return job_error(error,
                             "the suite '%s' failed: %s. No workflow was written; edit " CONFIG_FILE_NAME
                             " and run 'benchbot init' again",
                             details->name, failure);
        log_info("%s works, and has %u benchmark%s.", details->name, count, plural(count));
    }
    log_warnings(report->warnings);
    return true;
}
