#include "bot/run/commit_pairs.h"

#include <math.h>

#include "bot/build/overlay.h"
#include "bot/run/profiles.h"
#include "report/compare/judge.h"

struct CommitPairs {
    const Run *ends;
    const SuiteMeasurements *earlier;
    const Row *row;
    GHashTable *builds; /* by commit id */
    GStringChunk *titles;
    Build *overlay_source; /* the head's files, with no build products among them; may be NULL */
    unsigned checkouts;
};

CommitPairs *commit_pairs_new(const Run *ends, const char *suite, const Row *row)
{
    const SuiteMeasurements *earlier = ends->all->suites->pdata[0];
    for (unsigned i = 1; !g_str_equal(earlier->details->name, suite); i++)
        earlier = ends->all->suites->pdata[i];
    CommitPairs *pairs = g_new(CommitPairs, 1);
    *pairs = (CommitPairs){ ends, earlier, row,
                            g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)build_free),
                            .titles = g_string_chunk_new(64) };
    return pairs;
}

void commit_pairs_free(CommitPairs *pairs)
{
    g_hash_table_unref(pairs->builds);
    g_clear_pointer(&pairs->overlay_source, build_free);
    g_string_chunk_free(pairs->titles);
    g_free(pairs);
}

void pair_result_clear(PairResult *result)
{
    report_free(result->report);
    g_free(result->failure);
    *result = (PairResult){ 0 };
}

static Build *check_out(CommitPairs *pairs, const git_commit *commit, const char *folder, GPtrArray *remarks,
                        GError **error)
{
    g_autofree char *title = g_strdup_printf("%.7s", git_oid_tostr_s(git_commit_id(commit)));
    g_autoptr(Build) build = build_new(&pairs->ends->request->sources, commit, false, NULL, folder,
                                       g_string_chunk_insert(pairs->titles, title), error);
    return build && build_finish_checkout(build, remarks, error) ? g_steal_pointer(&build) : NULL;
}

static Build *build_of(CommitPairs *pairs, const Experiment *experiment, const git_commit *commit, GError **error)
{
    g_autofree char *id = commit_id_text(commit);
    /* A suite that does not build on the head was not built on the baseline. */
    for (SideIndex side = pairs->row ? SIDE_BASE : SIDE_HEAD; side < SIDE_COUNT; side++)
        if (g_str_equal(pairs->ends->builds.of[side]->commit, id))
            return pairs->ends->builds.of[side];
    if (g_hash_table_contains(pairs->builds, id))
        return g_hash_table_lookup(pairs->builds, id);

    char **overlay = experiment->config->overlay;
    g_autoptr(GPtrArray) remarks = g_ptr_array_new_with_free_func(g_free);
    if (overlay && !pairs->overlay_source &&
        !(pairs->overlay_source = check_out(pairs, pairs->ends->request->sources.head, "overlay", remarks, error)))
        return NULL;
    /* As long as the ends' own folders' names. */
    g_autofree char *folder = g_strdup_printf("%04u", pairs->checkouts++);
    g_autoptr(Build) build = check_out(pairs, commit, folder, remarks, error);
    if (!build ||
        (overlay && !overlay_apply(overlay, pairs->overlay_source->root, build->root, remarks, remarks, error)))
        return NULL;
    experiment_build(experiment, build);
    g_hash_table_insert(pairs->builds, build->commit, build);
    return g_steal_pointer(&build);
}

static void read_report(const CommitPairs *pairs, PairResult *result)
{
    const SuiteDetails *suite = result->report->suites->pdata[0];
    for (unsigned i = 0; i < result->report->rows->len; i++) {
        const Row *row = result->report->rows->pdata[i];
        bool is_sought =
            pairs->row->mean == MEAN_SHOWN ? row->is_main : g_strcmp0(row->metric, pairs->row->metric) == 0;
        if (row_decides(row) && is_sought && row->base.present)
            result->row = row;
    }
    result->rounds = suite->rounds;
    const char *error = suite->head.error ? suite->head.error : suite->base.error;
    if (!result->row)
        result->failure = g_strdup(error ? error : "the benchmark gave no figure");
}

StepVerdict commit_pairs_try(CommitPairs *pairs, const git_commit *commit, char **note)
{
    const Run *ends = pairs->ends;
    const Suite *suite = run_suite(ends, pairs->earlier);
    Run run = { ends->request, .random = ends->random, .budget.total_s = ends->budget.total_s };
    g_auto(Experiment) experiment = run_experiment(&run);
    experiment_add(&experiment, suite)->rounds = 1;
    experiment.has_no_warm_up = true;
    g_autoptr(GError) error = NULL;
    const Build *build = experiment.builds[SIDE_HEAD] = build_of(pairs, &experiment, commit, &error);
    const BuildFailure *failure = build ? build_failure(build, suite) : NULL;
    if (build && build_failure(ends->builds.of[SIDE_HEAD], suite))
        return failure ? STEP_AFTER : STEP_BEFORE;
    if (!build || failure) {
        *note = g_strdup(failure ? failure->error : error ? error->message : "it could not be checked out");
        return STEP_SKIPPED;
    }
    g_autoptr(Measurements) all = experiment_run(&experiment);
    const SuiteMeasurements *measured = all->suites->pdata[0];
    const char *fault = measured->details->head.error;
    if (!pairs->row)
        return fault ? STEP_AFTER : STEP_BEFORE;
    const Measurement *measurement = suite_measurement_of(measured, pairs->row);
    if (measurement && measurement->sides[SIDE_HEAD].status != STATUS_SKIPPED)
        return measurement->sides[SIDE_HEAD].status == STATUS_FAILED ? STEP_AFTER : STEP_BEFORE;
    if (!fault)
        return measured->broke_off ? STEP_AFTER : STEP_BEFORE;
    *note = g_strdup(fault);
    return STEP_SKIPPED;
}

PairResult commit_pairs_measure(CommitPairs *pairs, const git_commit *base, const git_commit *head, double threshold)
{
    /* It borrows its builds, and has a budget of its own. */
    const Run *ends = pairs->ends;
    Run run = { ends->request, .random = ends->random, .budget.total_s = ends->budget.total_s };
    g_auto(Experiment) experiment = run_experiment(&run);
    const SuiteMeasurements *earlier = pairs->earlier;
    ExperimentSuite *suite = experiment_add_rows(&experiment, run_suite(ends, earlier), earlier, &pairs->row, 1);
    if (pairs->row->mean == MEAN_SHOWN)
        experiment_suite_make_plain(suite);
    Policy *policy = &suite->policy;
    policy->has_fixed_threshold = !isnan(threshold);
    policy->threshold = isnan(threshold) ? policy->threshold : threshold;

    const git_commit *commits[] = { base, head };
    g_autoptr(GError) error = NULL;
    for (SideIndex side = 0; side < SIDE_COUNT; side++)
        if (!(experiment.builds[side] = run.builds.of[side] = build_of(pairs, &experiment, commits[side], &error)))
            return (PairResult){ .failure = g_strdup(error ? error->message : "it could not be checked out") };
    g_autoptr(GPtrArray) changed = run.builds.changed =
        checkout_changes_since(run.builds.of[SIDE_HEAD]->checkout, base);
    run.budget.reserves[RESERVE_PROFILES] = isnan(threshold) ? PROFILE_RESERVE : 0;
    g_autoptr(Measurements) all = run.all = experiment_run(&experiment);
    if (isnan(threshold))
        profile_flagged(&run);
    PairResult result = { .report = judge(all, experiment.false_alarm_rate) };
    read_report(pairs, &result);
    return result;
}
