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

git_commit *commit_fork_point(const git_commit *one, const git_commit *two)
{
    g_autoptr(CommitWalk) walk = commit_walk_new(git_commit_owner(one));
    const git_oid *found = commit_walk_merge_base(walk, git_commit_id(one), git_commit_id(two));
    git_commit *commit = NULL;
    if (!found || git_commit_lookup(&commit, git_commit_owner(one), found) != 0)
        git_commit_dup(&commit, (git_commit *)one);
    return commit;
}

bool commit_is_ancestor(const git_commit *ancestor, const git_commit *descendant)
{
    g_autoptr(CommitWalk) walk = commit_walk_new(git_commit_owner(ancestor));
    return commit_walk_is_ancestor(walk, git_commit_id(ancestor), git_commit_id(descendant));
}

/* A set of paths; empty when its parent or its trees are not at hand. */
static GHashTable *changed_files(const git_commit *commit)
{
    GHashTable *paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(git_commit) parent = NULL;
    g_autoptr(git_tree) before = NULL;
    g_autoptr(git_tree) after = NULL;
    git_diff *diff = NULL;
    if (git_commit_parent(&parent, commit, 0) != 0 || git_commit_tree(&before, parent) != 0 ||
        git_commit_tree(&after, commit) != 0 ||
        git_diff_tree_to_tree(&diff, git_commit_owner(commit), before, after, NULL) != 0)
        return paths;
    for (size_t i = 0; i < git_diff_num_deltas(diff); i++)
        g_hash_table_add(paths, g_strdup(git_diff_get_delta(diff, i)->new_file.path));
    git_diff_free(diff);
    return paths;
}

static gboolean is_among(void *path, G_GNUC_UNUSED void *value, void *paths)
{
    return g_hash_table_contains(paths, path);
}

bool commits_overlap(const git_commit *one, const git_commit *two)
{
    g_autoptr(GHashTable) first = changed_files(one);
    g_autoptr(GHashTable) second = changed_files(two);
    return g_hash_table_find(first, is_among, second) != NULL;
}
