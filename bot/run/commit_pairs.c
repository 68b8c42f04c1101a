#include "bot/run/commit_pairs.h"

#include <math.h>

#include "bot/build/overlay.h"
#include "bot/harness/harness.h"
#include "bot/run/compare_commits.h"

struct CommitPairs {
    const RunRequest *request;
    const Builds *ends;
    const Row *row;
    Config config; /* a shallow copy, with its own suites, rules and filter */
    Rule threshold_rule;
    GHashTable *builds; /* by commit id */
    GStringChunk *titles;
    Build *overlay_source; /* the head's files, with no build products among them; may be NULL */
    unsigned measured;
};

CommitPairs *commit_pairs_new(const RunRequest *request, const Builds *ends, const Report *report, const Row *row)
{
    CommitPairs *pairs = g_new(CommitPairs, 1);
    g_autofree char *escaped = g_regex_escape_string(row->name, -1), *exact = g_strconcat("^", escaped, "\\z", NULL);
    *pairs = (CommitPairs){ request,
                            ends,
                            row,
                            *request->config,
                            { .match = g_regex_new(exact, 0, 0, NULL) },
                            g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)build_free),
                            .titles = g_string_chunk_new(64) };
    Config *config = &pairs->config;
    config->suites = g_ptr_array_new();
    g_ptr_array_add(config->suites, config_find_suite(request->config, row->suite, NULL));
    config->rules = g_ptr_array_new();
    if (request->config->rules)
        g_ptr_array_extend(config->rules, request->config->rules, NULL, NULL);
    g_ptr_array_add(config->rules, &pairs->threshold_rule);
    const char *harness = NULL;
    for (unsigned i = 0; i < report->suites->len; i++) {
        const SuiteDetails *suite = report->suites->pdata[i];
        harness = g_str_equal(suite->name, row->suite) ? suite->harness : harness;
    }
    config->filter = pairs->threshold_rule.match;
    config->filter_text = harness_select_one(harness_find(harness), row->selector ? row->selector : row->name);
    config->skip_unchanged = false;
    return pairs;
}

void commit_pairs_free(CommitPairs *pairs)
{
    g_hash_table_unref(pairs->builds);
    g_clear_pointer(&pairs->overlay_source, build_free);
    g_string_chunk_free(pairs->titles);
    g_ptr_array_unref(pairs->config.suites);
    g_ptr_array_unref(pairs->config.rules);
    g_regex_unref(pairs->config.filter);
    g_free(pairs->config.filter_text);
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
    g_autoptr(Build) build = build_new(&pairs->request->sources, commit, false, NULL, folder,
                                       g_string_chunk_insert(pairs->titles, title), error);
    return build && build_finish_checkout(build, remarks, error) ? g_steal_pointer(&build) : NULL;
}

static Build *build_of(CommitPairs *pairs, const git_commit *commit, GError **error)
{
    g_autofree char *id = commit_id_text(commit);
    for (SideIndex side = 0; side < SIDE_COUNT; side++)
        if (g_str_equal(pairs->ends->of[side]->commit, id))
            return pairs->ends->of[side];
    if (g_hash_table_contains(pairs->builds, id))
        return g_hash_table_lookup(pairs->builds, id);

    char **overlay = pairs->config.overlay;
    g_autoptr(GPtrArray) remarks = g_ptr_array_new_with_free_func(g_free);
    if (overlay && !pairs->overlay_source &&
        !(pairs->overlay_source = check_out(pairs, pairs->request->sources.head, "overlay", remarks, error)))
        return NULL;
    /* As long as the ends' own folders' names. */
    g_autofree char *folder = g_strdup_printf("%04u", pairs->measured++);
    g_autoptr(Build) build = check_out(pairs, commit, folder, remarks, error);
    if (!build ||
        (overlay && !overlay_apply(overlay, pairs->overlay_source->root, build->root, remarks, remarks, error)))
        return NULL;
    build_make(build, &pairs->config, NULL);
    g_hash_table_insert(pairs->builds, build->commit, build);
    return g_steal_pointer(&build);
}

static void read_report(const CommitPairs *pairs, PairResult *result)
{
    const SuiteDetails *suite = result->report->suites->pdata[0];
    for (unsigned i = 0; i < result->report->rows->len; i++) {
        const Row *row = result->report->rows->pdata[i];
        if (row_decides(row) && g_strcmp0(row->metric, pairs->row->metric) == 0 && isfinite(row->change))
            result->row = row;
    }
    result->rounds = suite->rounds;
    const char *error = suite->head.error ? suite->head.error : suite->base.error;
    if (!result->row)
        result->failure = g_strdup(error ? error : "the benchmark gave no figure");
}

PairResult commit_pairs_measure(CommitPairs *pairs, const git_commit *base, const git_commit *head, double threshold)
{
    g_autoptr(GError) error = NULL;
    Builds builds = { 0 };
    if (!(builds.of[SIDE_BASE] = build_of(pairs, base, &error)) ||
        !(builds.of[SIDE_HEAD] = build_of(pairs, head, &error)))
        return (PairResult){ .failure = g_strdup(error ? error->message : "it could not be checked out") };
    g_autoptr(GPtrArray) changed = builds.changed = checkout_changes_since(builds.of[SIDE_HEAD]->checkout, base);
    pairs->threshold_rule.threshold = threshold;
    RunRequest request = { pairs->request->sources,
                           .config = &pairs->config,
                           .warnings = pairs->request->warnings,
                           .ignores_layout = true,
                           .skips_profiles = !isnan(threshold),
                           .seed = pairs->request->seed + ++pairs->measured };
    request.sources.base = (git_commit *)base;
    request.sources.head = (git_commit *)head;
    PairResult result = { .report = compare_commits(&request, &builds, &error) };
    if (result.report)
        read_report(pairs, &result);
    else
        result.failure = g_strdup(error->message);
    return result;
}
