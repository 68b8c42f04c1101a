#include "bot/init/trial.h"

#include <math.h>

#include "bot/log.h"
#include "bot/process/interrupt.h"
#include "bot/run/compare_commits.h"
#include "report/compare/planning.h"
#include "report/stats/summary.h"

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

/* The best of short samples leaves out the collector's work, so these have to stand for it. */
static const char *const allocation_metrics[] = { "allocs/op", "allocs_per_iter", NULL };

static ProposedSuite *suite_at(const Proposal *proposal, unsigned index)
{
    return &g_array_index(proposal->suites, ProposedSuite, index);
}

static unsigned count_working(const Proposal *proposal)
{
    unsigned count = 0;
    for (unsigned i = 0; i < proposal->suites->len; i++)
        count += !suite_at(proposal, i)->failure;
    return count;
}

static void read_rows(ProposedSuite *suite, const Report *report)
{
    suite->benchmarks = 0;
    for (unsigned i = 0; i < report->rows->len; i++) {
        const Row *row = report->rows->pdata[i];
        if (g_strcmp0(row->suite, suite->draft->name) != 0)
            continue;
        suite->benchmarks += row_decides(row) && !row->watched;
        for (const char *const *metric = allocation_metrics; *metric; metric++)
            suite->watch = g_strcmp0(row->metric, *metric) == 0 ? *metric : suite->watch;
    }
}

static void read_outcome(ProposedSuite *suite, const SuiteDetails *details, const Report *report)
{
    const SuiteSide *side = details->head.error ? &details->head : &details->base;
    read_rows(suite, report);
    suite->round_s = details->round_s;
    if (details->objection) {
        suite->method = METHOD_ALTERNATE;
        suite->objection = details->objection;
    }
    if (side->error && side->output)
        log_info("%s", side->output);
    if (side->error || suite->benchmarks == 0)
        suite->failure = g_strdup(side->error ? side->error : "no benchmark gave a figure");
}

/* Measures the very text that would be written. The configuration goes into `configs`, since the builds refer to it. */
static Report *try_proposal(Proposal *proposal, RunRequest request, unsigned rounds, double budget_s, Builds *builds,
                            GPtrArray *configs, GError **error)
{
    g_autofree char *text = proposal_config(proposal);
    request.config = config_parse(text, CONFIG_FILE_NAME, error);
    if (!request.config)
        return NULL;
    g_ptr_array_add(configs, request.config);
    config_select_suites(request.config, NULL, 1, 1, NULL);
    request.calibrating = request.skips_profiles = true;
    request.config->budget_s = budget_s;
    for (unsigned i = 0; i < request.config->suites->len; i++) {
        Suite *suite = request.config->suites->pdata[i];
        suite->rounds = rounds;
        suite->timeout_s = LONGEST_LAUNCH_S;
    }
    Report *report = compare_commits(&request, builds, error);
    for (unsigned i = 0, next = 0; report && i < proposal->suites->len && !interrupt_pending(); i++)
        if (!suite_at(proposal, i)->failure)
            read_outcome(suite_at(proposal, i), report->suites->pdata[next++], report);
    return report;
}

/* Lengthens the launches as far as the wanted rounds still fit into the suite's share. */
static void choose_length(ProposedSuite *suite, double share_s)
{
    const LaunchLength *length = &suite->draft->kind->length;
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
        double left_s = 60.0 * proposal->budget_minutes;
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

static void free_config(void *config)
{
    config_free(config);
}

bool trial_run(Proposal *proposal, const RunRequest *request, GError **error)
{
    g_autoptr(GPtrArray) configs = g_ptr_array_new_with_free_func(free_config);
    g_auto(Builds) builds = { 0 };
    proposal->budget_minutes = USUAL_BUDGET_MINUTES;
    for (unsigned i = 0; i < proposal->suites->len; i++) {
        ProposedSuite *suite = suite_at(proposal, i);
        suite->each_s = suite->draft->kind->length.least_s;
        suite->method = suite->draft->kind->may_share_cpu ? METHOD_TOGETHER : METHOD_ALTERNATE;
    }
    log_info("Trying each suite, with the shortest launches");
    double budget_s = 60.0 * USUAL_BUDGET_MINUTES;
    g_autoptr(Report) first = try_proposal(proposal, *request, 1, budget_s, &builds, configs, error);
    unsigned working = count_working(proposal);
    if (!first || working == 0 || interrupt_pending())
        return first != NULL;

    double slowest_s = 0;
    for (unsigned i = 0; i < proposal->suites->len; i++) {
        if (suite_at(proposal, i)->failure)
            continue;
        choose_length(suite_at(proposal, i), budget_s / working);
        slowest_s = fmax(slowest_s, suite_at(proposal, i)->round_s);
    }
    double noise_s = CLAMP(5 * slowest_s * working, LEAST_NOISE_BUDGET_S, MOST_NOISE_BUDGET_S);
    log_info("Measuring the noise, with the chosen launches");
    g_autoptr(Report) second = try_proposal(proposal, *request, NOISE_ROUNDS, noise_s, &builds, configs, error);
    if (!second)
        return false;
    unsigned most_rounds = ((const Config *)configs->pdata[0])->defaults->rounds;
    while (!spend_budget(proposal, second, most_rounds) && proposal->budget_minutes < MOST_BUDGET_MINUTES)
        proposal->budget_minutes++;
    log_warnings(second->warnings);
    return true;
}
