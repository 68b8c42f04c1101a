#include "bot/run/builds.h"

#include "bot/build/overlay.h"
#include "bot/log.h"

void builds_clear(Builds *builds)
{
    for (SideIndex side = 0; side < SIDE_COUNT; side++)
        g_clear_pointer(&builds->of[side], build_free);
    g_clear_pointer(&builds->changed, g_ptr_array_unref);
    g_clear_pointer(&builds->warnings, g_ptr_array_unref);
    g_clear_pointer(&builds->notes, g_ptr_array_unref);
    g_clear_pointer(&builds->cache, cache_close);
}

/* A cache that cannot be had costs only time. */
static Cache *open_cache(const RunRequest *request, bool aligned)
{
    const char *project = sources_user_root(&request->sources);
    g_autoptr(GError) refusal = NULL;
    Cache *cache = cache_open(project ? project : git_repository_path(request->sources.repository),
                              aligned ? "aligned" : "", request->starts_clean, &refusal);
    if (!cache)
        log_warning("building without the cache: %s", refusal->message);
    return cache;
}

/* The names are of one length, since a program's speed can depend on that of its path. */
static const char *folder_of(const Builds *builds, const Sources *sources, SideIndex side, bool aligned)
{
    static const char *const temporary[][SIDE_COUNT] = { { "base", "head" }, { "bas2", "hea2" } };
    /* A commit that is measured alone, as on the default branch, is likely to be the next baseline. */
    if (builds->cache)
        return side == SIDE_BASE || !sources->base ? CACHE_BASE : CACHE_HEAD;
    return temporary[aligned][side];
}

bool builds_check_out(Builds *builds, const RunRequest *request, bool uses_cache, bool aligned, GError **error)
{
    static const char *const titles[][SIDE_COUNT] = { { "the baseline", "the head" },
                                                      { "the aligned baseline", "the aligned head" } };
    const Sources *sources = &request->sources;
    const git_commit *commits[] = { sources->base, sources->head };
    const bool from_working_tree[] = { sources->base_is_working_tree, sources->head_is_working_tree };
    g_autofree char *base_id = commit_id_text(sources->base), *head_id = commit_id_text(sources->head);
    log_activity("Checking out %.7s%s%.*s", base_id ? base_id : "", base_id ? " and " : "",
                 sources->head_is_working_tree ? -1 : 7, sources->head_is_working_tree ? "the working tree" : head_id);

    builds->warnings = g_ptr_array_new_with_free_func(g_free);
    builds->notes = g_ptr_array_new_with_free_func(g_free);
    builds->cache = uses_cache ? open_cache(request, aligned) : NULL;
    for (SideIndex side = sources->base ? SIDE_BASE : SIDE_HEAD; side < SIDE_COUNT; side++) {
        builds->of[side] = build_new(sources, commits[side], from_working_tree[side], builds->cache,
                                     folder_of(builds, sources, side, aligned), titles[aligned][side], error);
        if (!builds->of[side])
            return false;
        builds->of[side]->is_aligned = aligned;
        builds->of[side]->env = request->side_env[side];
    }
    if (sources->base)
        checkout_write_both(builds->of[SIDE_BASE]->checkout, builds->of[SIDE_HEAD]->checkout);
    for (SideIndex side = 0; side < SIDE_COUNT; side++)
        if (builds->of[side] && !build_finish_checkout(builds->of[side], builds->warnings, error))
            return false;
    if (sources->base)
        builds->changed = checkout_changes_since(builds->of[SIDE_HEAD]->checkout, sources->base);
    return !sources->base || overlay_apply(request->config->overlay, builds->of[SIDE_HEAD]->root,
                                           builds->of[SIDE_BASE]->root, builds->warnings, builds->notes, error);
}
