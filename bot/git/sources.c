#include "bot/git/sources.h"

#include <string.h>

#include "bot/git/network.h"
#include "report/util/text.h"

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

/* Before 1.7, libgit2 cannot walk a shallow clone, however deep. */
static bool merge_base_by_program(git_oid *found, git_repository *repository, const git_oid *one, const git_oid *two)
{
    g_autofree char *first = g_strdup(git_oid_tostr_s(one));
    g_autofree char *out = NULL;
    const char *argv[] = { "git",        "--git-dir", git_repository_path(repository),
                           "merge-base", first,       git_oid_tostr_s(two),
                           NULL };
    return g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &out,
                        NULL, NULL, NULL) &&
           *out && git_oid_fromstr(found, out) == 0;
}

static git_commit *find_merge_base(git_repository *repository, const git_commit *base, const git_commit *head,
                                   GError **error)
{
    git_oid found;
    const git_oid *one = git_commit_id(base), *two = git_commit_id(head);
    bool is_shallow = git_repository_is_shallow(repository) == 1;
    if (is_shallow ? merge_base_by_program(&found, repository, one, two)
                   : git_merge_base(&found, repository, one, two) == 0)
        return repository_commit(repository, git_oid_tostr_s(&found), error);
    input_error(error, "the base and the head have no common ancestor%s measure the base itself with --no-merge-base",
                is_shallow ? " in this shallow clone; run 'git fetch --unshallow', or" : ";");
    return NULL;
}

bool sources_resolve(Sources *sources, const SourceRequest *request, GError **error)
{
    git_repository *repository = sources->repository = repository_open(".", error);
    if (!repository)
        return false;
    if (!request->head && git_repository_head_unborn(repository) == 1)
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

GString *commit_read_text(const git_commit *commit, const char *path)
{
    g_autoptr(git_object) blob = NULL;
    if (git_object_lookup_bypath(&blob, (const git_object *)commit, path, GIT_OBJECT_BLOB) < 0)
        return NULL;
    GString *text = g_string_new_len(git_blob_rawcontent((git_blob *)blob), (gssize)git_blob_rawsize((git_blob *)blob));
    text_clean(text);
    return text;
}
