#include "bot/store/ancestry.h"

#include "bot/git/commit_walk.h"
#include "bot/git/network.h"
#include "bot/process/supervisor.h"

enum { MOST_ANCESTORS = 5000, SEEN = 1 };
#define FETCH_DEPTH "--depth=500"

struct Ancestry {
    CommitWalk *walk;
    git_repository *clone;
    bool asked_origin;
    WalkCommit *last; /* handed out, but its parents are not queued yet */
    GPtrArray *order;
};

/* Fetches commits without their files, from all the ends of the history that have been reached. */
static void ask_origin(Ancestry *ancestry)
{
    ancestry->asked_origin = true;
    g_autofree char *folder = temp_path("ancestors-XXXXXX");
    g_autofree char *url = ancestry->clone ? network_origin_url(ancestry->clone) : NULL;
    g_autoptr(Mirror) mirror = url && g_mkdtemp(folder) ? mirror_new(ancestry->clone, NULL, folder, NULL) : NULL;
    if (!mirror)
        return;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_auto(GStrv) ends = commit_walk_missing(ancestry->walk);
    g_strv_builder_add_many(builder, "fetch", "--quiet", "--no-tags", "--filter=tree:0", FETCH_DEPTH, "origin", NULL);
    g_strv_builder_addv(builder, (const char **)ends);
    g_auto(GStrv) fetch = g_strv_builder_end(builder);
    if (mirror_git(mirror, (const char *const *)fetch, NULL))
        commit_walk_add_objects(ancestry->walk, folder);
}

static void hand_out(Ancestry *ancestry, WalkCommit *commit)
{
    ancestry->last = commit;
    if (commit)
        g_ptr_array_add(ancestry->order, g_strdup(git_oid_tostr_s(&commit->id)));
}

const char *ancestry_at(Ancestry *ancestry, unsigned index)
{
    while (index >= ancestry->order->len && ancestry->last && index < MOST_ANCESTORS) {
        if (!ancestry->last->is_present && !ancestry->asked_origin)
            ask_origin(ancestry);
        commit_walk_push_new_parents(ancestry->walk, ancestry->last, SEEN);
        hand_out(ancestry, commit_walk_pop(ancestry->walk));
    }
    return index < ancestry->order->len ? ancestry->order->pdata[index] : NULL;
}

Ancestry *ancestry_new(const git_commit *commit, git_repository *clone)
{
    Ancestry *ancestry = g_new(Ancestry, 1);
    *ancestry =
        (Ancestry){ commit_walk_new(git_commit_owner(commit)), clone, .order = g_ptr_array_new_with_free_func(g_free) };
    hand_out(ancestry, commit_walk_get(ancestry->walk, git_commit_id(commit), NULL));
    return ancestry;
}

void ancestry_free(Ancestry *ancestry)
{
    if (!ancestry)
        return;
    commit_walk_free(ancestry->walk);
    g_ptr_array_unref(ancestry->order);
    g_free(ancestry);
}
