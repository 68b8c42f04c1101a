#include "bot/run/builds.h"

#include "bot/build/overlay.h"
#include "bot/log.h"

void builds_clear(Builds *builds)
{
    for (SideIndex side = 0; side < SIDE_COUNT; side++)
        g_clear_pointer(&builds->of[side], build_free);
    g_clear_pointer(&builds->changed, g_ptr_array_unref);
    g_clear_pointer(&builds->cache, cache_close);
}

/* A cache that cannot be had costs only time. */
static bool keep_builds(Builds *builds, const RunRequest *request, bool aligned, GError **error)
{
    static const char *const folders[SIDE_COUNT] = { "base", "head" };
    const char *project = sources_user_root(&request->sources);
    g_autoptr(GError) refusal = NULL;
    builds->cache = cache_open(project ? project : git_repository_path(request->sources.repository),
                               aligned ? "aligned" : "", &refusal);
    if (!builds->cache)
        log_warning("building without the cache: %s", refusal->message);
    for (SideIndex side = 0; side < SIDE_COUNT && builds->cache; side++) {
        Build *build = builds->of[side];
        g_autofree char *root = g_build_filename(builds->cache->folder, folders[side], NULL);
        if (build &&
            !build_keep(build, kept_checkout_open(root, request->config, build->env, request->starts_clean), error))
            return false;
    }
    return true;
}

bool builds_check_out(Builds *builds, const RunRequest *request, bool aligned, Measurements *all, GError **error)
{
    /* The folders' names are of one length, since a program's speed can depend on that of its path. */
    static const char *const folders[][SIDE_COUNT] = { { "base", "head" }, { "bas2", "hea2" } };
    static const char *const titles[][SIDE_COUNT] = { { "the baseline", "the head" },
                                                      { "the aligned baseline", "the aligned head" } };
    const Sources *sources = &request->sources;
    const git_commit *commits[] = { sources->base, sources->head };
    const bool from_working_tree[] = { sources->base_is_working_tree, sources->head_is_working_tree };
    g_autofree char *base_id = commit_id_text(sources->base), *head_id = commit_id_text(sources->head);
    log_activity("Checking out %.7s%s%.*s", base_id ? base_id : "", base_id ? " and " : "",
                 sources->head_is_working_tree ? -1 : 7, sources->head_is_working_tree ? "the working tree" : head_id);

    for (SideIndex side = sources->base ? SIDE_BASE : SIDE_HEAD; side < SIDE_COUNT; side++) {
        builds->of[side] = build_new(sources, commits[side], from_working_tree[side], folders[aligned][side],
                                     titles[aligned][side], error);
        if (!builds->of[side])
            return false;
        builds->of[side]->is_aligned = aligned;
        builds->of[side]->env = request->side_env[side];
    }
    if (sources->base)
        checkout_write_both(builds->of[SIDE_BASE]->checkout, builds->of[SIDE_HEAD]->checkout);
    for (SideIndex side = 0; side < SIDE_COUNT; side++)
        if (builds->of[side] && !build_finish_checkout(builds->of[side], all->warnings, error))
            return false;
    if (sources->base)
        builds->changed = checkout_changes_since(builds->of[SIDE_HEAD]->checkout, sources->base);
    if (sources->base && !overlay_apply(request->config->overlay, builds->of[SIDE_HEAD]->root,
                                        builds->of[SIDE_BASE]->root, all->warnings, all->notes, error))
        return false;
    return !request->config->cache || keep_builds(builds, request, aligned, error);
}

bool builds_make(Builds *builds, const RunRequest *request, Measurements *all, GError **error)
{
    if (builds->of[SIDE_HEAD] || request->config->suites->len == 0)
        return true;
    if (!builds_check_out(builds, request, false, all, error))
        return false;
    /* The head goes first: if it does not build, the baseline need not. */
    build_make(builds->of[SIDE_HEAD], request->config, NULL);
    if (builds->of[SIDE_BASE] && !request->confirm)
        build_make(builds->of[SIDE_BASE], request->config, builds->of[SIDE_HEAD]);
    return true;
}
