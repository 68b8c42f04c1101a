/* A run, from top to bottom: commits → builds → measurements → report. */
#include "bot/run/compare_commits.h"

#include "bot/build/overlay.h"
#include "bot/log.h"
#include "bot/measure/schedule.h"
#include "bot/run/stored_runs.h"
#include "report/compare/judge.h"
#include "report/util/text.h"

static bool check_out(const RunRequest *request, Builds *builds, Measurements *all, GError **error)
{
    const Sources *sources = &request->sources;
    g_autofree char *base_id = commit_id_text(sources->base), *head_id = commit_id_text(sources->head);
    log_info("Checking out %.7s%s%.*s", base_id ? base_id : "", base_id ? " and " : "",
             sources->head_is_working_tree ? -1 : 7, sources->head_is_working_tree ? "the working tree" : head_id);

    /* The folders' names are of one length, since a program's speed can depend on that of its path. */
    Build *head = builds->of[SIDE_HEAD] =
        build_new(sources, sources->head, sources->head_is_working_tree, "head", "the head", error);
    if (!head || !sources->base)
        return head && build_finish_checkout(head, all->warnings, error);
    Build *base = builds->of[SIDE_BASE] =
        build_new(sources, sources->base, sources->base_is_working_tree, "base", "the baseline", error);
    return base && build_finish_checkout(base, all->warnings, error) &&
           build_finish_checkout(head, all->warnings, error) &&
           overlay_apply(request->config->overlay, head->root, base->root, all->warnings, all->notes, error);
}

static bool build_commits(const RunRequest *request, Builds *builds, Measurements *all, GError **error)
{
    if (builds->of[SIDE_HEAD] || request->config->suites->len == 0)
        return true;
    if (!check_out(request, builds, all, error))
        return false;
    /* The head goes first: if it does not build, the baseline need not. */
    build_make(builds->of[SIDE_HEAD], request->config, NULL);
    if (builds->of[SIDE_BASE])
        build_make(builds->of[SIDE_BASE], request->config, builds->of[SIDE_HEAD]);
    return true;
}

static void describe_commits(const RunRequest *request, const Builds *builds, Measurements *all)
{
    bool is_dirty = builds->of[SIDE_HEAD] && builds->of[SIDE_HEAD]->is_dirty;
    all->head = (Revision){ commit_id_text(request->sources.head), is_dirty ? g_strdup("working tree") : NULL,
                            .kind = REVISION_MEASURED };
    if (request->sources.base)
        all->base = (Revision){ commit_id_text(request->sources.base), .kind = REVISION_MEASURED };
    if (!is_dirty && g_strcmp0(all->base.commit, all->head.commit) == 0)
        texts_add(all->notes, "The baseline and the head are the same commit.");

    GString *line = g_string_new("benchbot run --dry-run");
    if (all->base.commit)
        g_string_append_printf(line, " --base %s", all->base.commit);
    if (!is_dirty)
        g_string_append_printf(line, " --head %s", all->head.commit);
    if (all->context.reproduce)
        g_string_append_printf(line, " %s", all->context.reproduce);
    text_replace(&all->context.reproduce, g_strchomp(g_string_free(line, false)));
}

Report *compare_commits(const RunRequest *request, Builds *builds, GError **error)
{
    /* The store comes first, so that one that cannot be used costs no time. */
    g_auto(StoredRuns) stored = { 0 };
    if (!stored_runs_open(&stored, request, error))
        return NULL;

    g_autoptr(Measurements) all = measurements_new();
    all->context = run_context_copy(&request->context);
    texts_add_all(all->warnings, request->warnings);
    if (!build_commits(request, builds, all, error))
        return NULL;
    describe_commits(request, builds, all);

    g_autoptr(GRand) random = g_rand_new_with_seed(request->seed);
    schedule_run(&(Schedule){ request->config, builds->of, random, request->calibrating }, all);

    /* Saving comes before anything is printed, and is tried whatever became of the baselines. */
    bool loaded = stored_runs_record(&stored, all, error);
    stored_runs_save(&stored, builds->of[SIDE_HEAD], all, loaded ? error : NULL);
    return judge(all, request->config->false_alarm_rate);
}

void builds_clear(Builds *builds)
{
    for (SideIndex side = 0; side < SIDE_COUNT; side++)
        g_clear_pointer(&builds->of[side], build_free);
}
