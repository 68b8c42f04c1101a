#include "bot/git/sources.h"

#include "bot/git/commit_walk.h"
#include "bot/git/network.h"
#include "bot/git/refs.h"

static git_commit *find_base(git_repository *repository, const char *revision, GError **error)
{
    if (revision) {
        /* A CI clone has the branch only under its remote's name. */
        g_autofree char *remote = g_strconcat("origin/", revision, NULL);
        git_commit *commit = repository_commit(repository, revision, NULL);
        commit = commit ? commit : repository_commit(repository, remote, NULL);
        return commit ? commit : repository_commit(repository, revision, error);
    }
    static const char *const default_branches[] = {
        "refs/remotes/origin/HEAD", "refs/remotes/origin/main", "refs/remotes/origin/master",
        "refs/heads/main",          "refs/heads/master",        "refs/heads/trunk",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(default_branches); i++) {
        git_commit *commit = repository_commit(repository, default_branches[i], NULL);
        if (commit)
            return commit;
    }
    input_error(error, "cannot tell which branch is the default one; name the baseline with --base");
    return NULL;
}

static git_commit *find_merge_base(git_repository *repository, const git_commit *base, const git_commit *head,
                                   GError **error)
{
    g_autoptr(CommitWalk) walk = commit_walk_new(repository);
    const git_oid *found = commit_walk_merge_base(walk, git_commit_id(base), git_commit_id(head));
    if (found)
        return repository_commit(repository, git_oid_tostr_s(found), error);
    bool is_shallow = repository_is_shallow(repository);
    input_error(error, "the base and the head have no common ancestor%s measure the base itself with --no-merge-base",
                is_shallow ? " in this shallow clone; run 'git fetch --unshallow', or" : ";");
    return NULL;
}

bool sources_resolve(Sources *sources, const SourceRequest *request, GError **error)
{
    git_repository *repository = sources->repository = repository_open(".", error);
    if (!repository)
        return false;
    if (!request->head && !repository_resolve(repository, "HEAD", &(git_oid){ 0 }))
        return input_error(error, "this branch has no commit yet; commit the baseline first");
    sources->origin_url = network_origin_url(repository);
    sources->git_env = network_variables(repository);
    sources->head_is_working_tree = !request->head && !request->needs_history && !git_repository_is_bare(repository);
    sources->head = repository_commit(repository, request->head ? request->head : "HEAD", error);
    if (!sources->head || request->head_only)
        return sources->head != NULL;

    g_autoptr(git_commit) base = find_base(repository, request->base, error);
    if (base)
        sources->base =
            request->no_merge_base ? g_steal_pointer(&base) : find_merge_base(repository, base, sources->head, error);
    return sources->base != NULL;
}

bool sources_resolve_twice(Sources *sources, const char *head, GError **error)
{
    if (!sources_resolve(sources, &(SourceRequest){ .head = head, .head_only = true }, error))
        return false;
    git_commit_dup(&sources->base, sources->head);
    sources->base_is_working_tree = sources->head_is_working_tree;
    return true;
}

const char *sources_user_root(const Sources *sources)
{
    return git_repository_workdir(sources->workspace ? sources->workspace : sources->repository);
}

void sources_clear(Sources *sources)
{
    git_commit_free(sources->base);
    git_commit_free(sources->head);
    git_commit_free(sources->target);
    git_repository_free(sources->repository);
    git_repository_free(sources->workspace);
    g_free(sources->origin_url);
    g_strfreev(sources->git_env);
    *sources = (Sources){ 0 };
}
