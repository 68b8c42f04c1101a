#include "bot/run/first_pass.h"

#include "bot/explain/same_launches.h"
#include "bot/git/commit_line.h"
#include "bot/log.h"
#include "bot/process/environment.h"
#include "bot/process/folders.h"
#include "bot/store/baseline.h"
#include "report/render/figures.h"
#include "report/util/secrets.h"
#include "report/util/text.h"

/* Under --confirm, the share of the budget for measuring the head alone. */
static const double screening_share = 0.3;

static void note_side_variables(const char *side, char **variables, Measurements *all)
{
    for (char **variable = variables; variable && *variable; variable++) {
        g_autofree char *shown = secret_redact_variable(*variable);
        if (!environment_sets_again(variable))
            texts_add(all->notes, "Only the %s was built and launched with %s.", side, shown);
    }
}

static char *describe_cost(const Build *build)
{
    g_autofree char *time = figure_value(build->cpu_ns, "ns", build->cpu_ns),
                    *memory = figure_value(build->peak_bytes, "B", build->peak_bytes);
    return g_strdup_printf("%s of CPU time and %s of peak memory for %s", time, memory, build->title);
}

/* With a cache, they would show only what it happened to hold. */
static void note_build_costs(const Builds *builds, Measurements *all)
{
    for (SideIndex side = 0; side < SIDE_COUNT; side++)
        if (builds->cache || !builds->of[side] || builds->of[side]->cpu_ns == 0 ||
            g_hash_table_size(builds->of[side]->failures) > 0)
            return;
    g_autofree char *base = describe_cost(builds->of[SIDE_BASE]), *head = describe_cost(builds->of[SIDE_HEAD]);
    texts_add(
        all->notes,
        "A clean build took %s, and %s. This decides nothing. The head was built first, so a tool's own cache favours the baseline.",
        base, head);
}

static void describe_commits(const RunRequest *request, const Builds *builds, Measurements *all)
{
    bool is_dirty = builds->of[SIDE_HEAD] && builds->of[SIDE_HEAD]->is_dirty;
    all->head = (Revision){ commit_id_text(request->sources.head), is_dirty ? g_strdup("working tree") : NULL,
                            .kind = REVISION_MEASURED };
    if (request->sources.base && !request->confirm)
        all->base = (Revision){ commit_id_text(request->sources.base), .kind = REVISION_MEASURED };
    if (!is_dirty && g_strcmp0(all->base.commit, all->head.commit) == 0)
        texts_add(all->notes, "The baseline and the head are the same commit.");
    note_side_variables("baseline", request->side_env[SIDE_BASE], all);
    note_side_variables("head", request->side_env[SIDE_HEAD], all);
    all->drops_suite = request->config->drops_suite;
    all->is_whole = !request->config->lacks_suites && !request->config->filter;
    note_build_costs(builds, all);
    texts_add_all(all->warnings, request->warnings);
    if (builds->warnings) {
        texts_add_all(all->warnings, builds->warnings);
        texts_add_all(all->notes, builds->notes);
    }

    GString *line = g_string_new("benchbot run --dry-run");
    if (request->sources.base && request->confirm != CONFIRM_BEHIND)
        g_string_append_printf(line, " --base %s", git_oid_tostr_s(git_commit_id(request->sources.base)));
    if (!is_dirty)
        g_string_append_printf(line, " --head %s", all->head.commit);
    if (all->context.reproduce)
        g_string_append_printf(line, " %s", all->context.reproduce);
    text_replace(&all->context.reproduce, g_strchomp(g_string_free(line, false)));
}

typedef struct {
    Run *run;
    GError *failure; /* in reading the stored baselines */
} FirstPass;

static bool is_on_the_branch(const Sources *sources, const char *id)
{
    g_autoptr(git_commit) commit = id ? repository_commit(git_commit_owner(sources->head), id, NULL) : NULL;
    return commit && !commit_is_ancestor(commit, sources->base) && commit_is_ancestor(sources->base, commit) &&
           commit_is_ancestor(commit, sources->head);
}

/* Without a change of its own, the head is the target branch. All since a run of one of its own commits is its own. */
static bool may_inherit_change(const Run *run, const Measurements *all)
{
    const Build *base = run->builds.of[SIDE_BASE], *head = run->builds.of[SIDE_HEAD];
    return base && (head->is_dirty || !g_str_equal(base->commit, head->commit)) &&
           !is_on_the_branch(&run->request->sources, all->base.commit);
}

static void after_start(Measurements *all, void *data)
{
    FirstPass *pass = data;
    describe_commits(pass->run->request, &pass->run->builds, all);
    stored_runs_record(&pass->run->stored, all, &pass->failure);
    bool may_inherit = may_inherit_change(pass->run, all);
    for (unsigned i = 0; i < all->suites->len; i++)
        ((SuiteMeasurements *)all->suites->pdata[i])->is_behind &= may_inherit;
    run_check_code(all, pass->run);
}

static bool is_unaffected(const SuiteMeasurements *measured, const FileTrace *const traces[SIDE_COUNT], void *data)
{
    UsedCode code = run_used_code(((const FirstPass *)data)->run, measured);
    g_autofree char *doubt = launches_find_difference(code.builds, traces);
    if (doubt)
        log_info("%s: not skipped, since %s", measured->details->name, doubt);
    return !doubt && !used_code_find_shared(&code);
}

/* Whoever changes the configuration wants to see it run. */
static bool changes_configuration(const Builds *builds)
{
    g_autofree char *base = g_build_filename(builds->of[SIDE_BASE]->root, CONFIG_FILE_NAME, NULL);
    g_autofree char *head = g_build_filename(builds->of[SIDE_HEAD]->root, CONFIG_FILE_NAME, NULL);
    return g_file_test(head, G_FILE_TEST_EXISTS) && !files_are_equal(base, head);
}

static bool can_do_without_figures(const Run *run)
{
    const RunRequest *request = run->request;
    return run->builds.of[SIDE_BASE] && !request->save && !request->baselines && run->builds.changed->len > 0 &&
           !request->side_env[SIDE_BASE] && !request->side_env[SIDE_HEAD] && !changes_configuration(&run->builds);
}

bool first_pass(Run *run, bool may_skip, GError **error)
{
    FirstPass pass = { .run = run };
    g_auto(Experiment) experiment = run_experiment(run);
    for (unsigned i = 0; i < experiment.config->suites->len; i++)
        experiment_add(&experiment, experiment.config->suites->pdata[i]);
    if (run->request->confirm) {
        experiment.builds[SIDE_BASE] = NULL;
        if (run->request->confirm == CONFIRM_ALWAYS ||
            !baseline_has_commit(run->stored.baselines->pdata[0], run->request->sources.base))
            experiment.most_s = screening_share * run->budget.total_s;
    }
    experiment.skips = may_skip && can_do_without_figures(run) ? is_unaffected : NULL;
    experiment.after_start = after_start;
    experiment.data = &pass;
    run->all = experiment_run(&experiment);
    if (pass.failure)
        g_propagate_error(error, pass.failure);
    return !pass.failure;
}
