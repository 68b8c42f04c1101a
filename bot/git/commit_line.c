#include "bot/git/commit_line.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_revwalk, git_revwalk_free)

GPtrArray *commit_line(const git_commit *before, const git_commit *last, GError **error)
{
    git_repository *repository = git_commit_owner(last);
    g_autoptr(GPtrArray) commits = g_ptr_array_new_with_free_func((GDestroyNotify)git_commit_free);
    g_autoptr(git_revwalk) walk = NULL;
    git_oid id;
    int code = git_revwalk_new(&walk, repository);
    if (code == 0 && (code = git_revwalk_push(walk, git_commit_id(last))) == 0)
        code = git_revwalk_hide(walk, git_commit_id(before));
    /* libgit2's own simplification would also stop `before` from hiding what it has merged. */
    g_autoptr(GHashTable) between = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    while (code == 0 && (code = git_revwalk_next(&id, walk)) == 0)
        g_hash_table_add(between, g_strdup(git_oid_tostr_s(&id)));
    if (code != GIT_ITEROVER) {
        if (repository_is_shallow(repository))
            input_error(
                error,
                "this clone is shallow, so the commits in between cannot be listed; run 'git fetch --unshallow'");
        else
            libgit2_set_error(error, "cannot list the commits in between");
        return NULL;
    }
    git_commit *commit = NULL;
    for (const git_oid *next = git_commit_id(last); next && g_hash_table_contains(between, git_oid_tostr_s(next)) &&
                                                    git_commit_lookup(&commit, repository, next) == 0;
         next = git_commit_parent_id(commit, 0))
        g_ptr_array_insert(commits, 0, commit);
    return g_steal_pointer(&commits);
}
