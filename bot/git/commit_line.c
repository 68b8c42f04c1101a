#include "bot/git/commit_line.h"

#include "bot/git/commit_walk.h"

/* Whether `line`, a commit and its first parents, has one at `index` that is no ancestor of `before`. Reads it that
 * far. */
static bool is_after(CommitWalk *walk, GPtrArray *line, unsigned index, const git_oid *before)
{
    while (line->len <= index) {
        const WalkCommit *oldest = line->pdata[line->len - 1];
        if (oldest->parent_count == 0)
            return false;
        g_ptr_array_add(line, commit_walk_get(walk, &oldest->parents[0], oldest));
    }
    return !commit_walk_is_ancestor(walk, &((const WalkCommit *)line->pdata[index])->id, before);
}

GPtrArray *commit_line(const git_commit *before, const git_commit *last, GError **error)
{
    git_repository *repository = git_commit_owner(last);
    g_autoptr(CommitWalk) walk = commit_walk_new(repository);
    g_autoptr(GPtrArray) line = g_ptr_array_new();
    g_ptr_array_add(line, commit_walk_get(walk, git_commit_id(last), NULL));
    /* Each question is a walk, so the count is found by doubling, and then by halving. */
    unsigned count = 0, step = 1;
    for (; is_after(walk, line, count + step - 1, git_commit_id(before)); step *= 2)
        count += step;
    while ((step /= 2) > 0)
        count += is_after(walk, line, count + step - 1, git_commit_id(before)) ? step : 0;

    g_autoptr(GPtrArray) commits = g_ptr_array_new_with_free_func((GDestroyNotify)git_commit_free);
    git_commit *commit = NULL;
    while (count > 0 &&
           git_commit_lookup(&commit, repository, &((const WalkCommit *)line->pdata[count - 1])->id) == 0) {
        g_ptr_array_add(commits, commit);
        count--;
    }
    if (count == 0)
        return g_steal_pointer(&commits);
    if (repository_is_shallow(repository))
        input_error(error,
                    "this clone is shallow, so the commits in between cannot be listed; run 'git fetch --unshallow'");
    else
        libgit2_set_error(error, "cannot list the commits in between");
    return NULL;
}
