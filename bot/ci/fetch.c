/* The commits of a pull request, after a checkout that may hold none of them. */
#include <string.h>

#include "bot/ci/context.h"
#include "bot/git/commit_walk.h"
#include "bot/git/network.h"
#include "bot/git/settings.h"
#include "bot/log.h"
#include "bot/process/supervisor.h"
#include "github/repository.h"

#define REMOTE_BRANCHES "refs/remotes/origin/"
#define NAMED_REFS "refs/named/"

/* Revisions are commit ids, or names that mean the same in the workspace and in the mirror. */
typedef struct {
    const Job *job;
    const SourceRequest *request;
    char *head;
    char *base;     /* may be NULL when there is a branch */
    char *branch;   /* the base's branch, whose tip may be newer; may be NULL */
    Mirror *mirror; /* NULL while the workspace serves */
    bool shallow;   /* the mirror is */
} Search;

static void search_clear(Search *search)
{
    g_free(search->head);
    g_free(search->base);
    g_free(search->branch);
    mirror_free(search->mirror);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

static git_commit *commit_or_null(git_repository *repository, const char *revision)
{
    return repository && revision ? repository_commit(repository, revision, NULL) : NULL;
}

/* A commit id if the workspace knows `revision`, else the name under which the mirror will have it. */
static char *pin(git_repository *workspace, const char *revision)
{
    if (!revision || github_is_commit_id(revision))
        return g_strdup(revision);
    const char *name = revision + (g_str_has_prefix(revision, "origin/") ? strlen("origin/") : 0);
    g_autofree char *tracked = g_strconcat(REMOTE_BRANCHES, name, NULL);
    g_autoptr(git_commit) commit = commit_or_null(workspace, revision);
    commit = commit ? commit : commit_or_null(workspace, tracked);
    return commit ? commit_id_text(commit) : g_strconcat(NAMED_REFS, name, NULL);
}

static char *refspec_for(const char *revision)
{
    if (g_str_has_prefix(revision, REMOTE_BRANCHES))
        return g_strconcat("+refs/heads/", revision + strlen(REMOTE_BRANCHES), ":", revision, NULL);
    if (g_str_has_prefix(revision, NAMED_REFS))
        return g_strconcat("+", revision + strlen(NAMED_REFS), ":", revision, NULL);
    return g_strconcat(revision, ":refs/commits/", revision, NULL);
}

static void choose_revisions(Search *search, git_repository *workspace)
{
    const PullRequest *pull = search->job->pull;
    const SourceRequest *request = search->request;
    search->head = pin(workspace, request->head ? request->head : pull->head.commit);
    search->base = pin(workspace, request->base ? request->base : pull->base.commit);
    if (!request->base && pull->base.branch)
        search->branch = g_strconcat(REMOTE_BRANCHES, pull->base.branch, NULL);
}

static bool has_all_objects(git_repository *workspace)
{
    return workspace && !repository_is_shallow(workspace) && !repository_is_partial(workspace);
}

static bool has_revisions(const Search *search, git_repository *repository)
{
    g_autoptr(git_commit) head = commit_or_null(repository, search->head);
    g_autoptr(git_commit) base = commit_or_null(repository, search->base ? search->base : search->branch);
    return head && base;
}

/* `option` and any of the revisions may be NULL. */
static bool fetch(Mirror *mirror, const char *option, const char *const revisions[3], GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "fetch", "--quiet", "--no-tags", option, NULL);
    g_strv_builder_add(builder, "origin");
    for (size_t i = 0; i < 3; i++) {
        g_autofree char *refspec = revisions[i] ? refspec_for(revisions[i]) : NULL;
        if (refspec)
            g_strv_builder_add(builder, refspec);
    }
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    return mirror_git(mirror, (const char *const *)arguments, error);
}

static bool fetch_tips(Search *search, const char *option, GError **error)
{
    g_autoptr(GError) failure = NULL;
    if (fetch(search->mirror, option, (const char *[]){ search->head, search->base, search->branch }, &failure))
        return true;
    /* The target branch may be gone by now. */
    if (search->base && search->branch && g_error_matches(failure, NETWORK_ERROR, NETWORK_NO_SUCH_REF)) {
        g_clear_pointer(&search->branch, g_free);
        return fetch_tips(search, option, error);
    }
    g_propagate_prefixed_error(error, g_steal_pointer(&failure), "cannot fetch the commits to measure: ");
    return false;
}

/* With a ref to it, a fetch brings only what the workspace lacks. */
static bool borrow_history(Mirror *mirror, git_repository *workspace, GError **error)
{
    g_autofree char *known = pin(workspace, "HEAD");
    return mirror_borrow_objects(mirror, workspace, error) &&
           (!github_is_commit_id(known) ||
            mirror_git(mirror, (const char *[]){ "update-ref", "refs/workspace", known, NULL }, error));
}

static bool make_mirror(Search *search, Sources *sources, GError **error)
{
    log_info("Fetching the commits to measure");
    g_autofree char *folder = temp_path("fetched.git");
    g_autofree char *origin = sources->workspace ? network_origin_url(sources->workspace) : NULL;
    search->mirror = mirror_new(sources->workspace, origin ? NULL : sources->origin_url, folder, error);
    bool can_borrow = has_all_objects(sources->workspace);
    search->shallow = !can_borrow && !search->request->needs_history;
    return search->mirror && (!can_borrow || borrow_history(search->mirror, sources->workspace, error)) &&
           fetch_tips(search, search->shallow ? "--depth=1" : NULL, error);
}

/* The id of the merge base, which is then in the repository. */
static char *merge_base_of(Search *search, const Sources *sources, const git_commit *tip, GError **error)
{
    g_autofree char *base = commit_id_text(tip);
    g_autofree char *head = commit_id_text(sources->head);
    if (search->request->no_merge_base)
        return g_steal_pointer(&base);
    if (search->shallow) {
        g_autofree char *told = github_merge_base(&search->job->github, base, head, NULL);
        if (told && fetch(search->mirror, "--depth=1", (const char *[]){ told, NULL, NULL }, NULL))
            return g_steal_pointer(&told);
        /* Part of a history can hide the best common ancestor behind a worse one, so it takes the whole. */
        if (!fetch_tips(search, "--depth=2147483647", error))
            return NULL;
        search->shallow = false;
    }
    g_autoptr(CommitWalk) walk = commit_walk_new(sources->repository);
    const git_oid *found = commit_walk_merge_base(walk, git_commit_id(tip), git_commit_id(sources->head));
    if (!found)
        input_error(error, "'%.7s' and '%.7s' have no common ancestor; pass --no-merge-base", base, head);
    return found ? g_strdup(git_oid_tostr_s(found)) : NULL;
}

/* The branch's tip, where that is ahead of what the event recorded. */
static git_commit *newest_base(const Search *search, git_repository *repository, GError **error)
{
    g_autoptr(git_commit) recorded = commit_or_null(repository, search->base);
    g_autoptr(git_commit) tip = commit_or_null(repository, search->branch);
    g_autoptr(CommitWalk) walk = commit_walk_new(repository);
    if (tip &&
        (!recorded || search->shallow || commit_walk_is_ancestor(walk, git_commit_id(recorded), git_commit_id(tip))))
        return g_steal_pointer(&tip);
    return repository_commit(repository, search->base ? search->base : search->branch, error);
}

static bool find_base(Search *search, Sources *sources, GError **error)
{
    g_autofree char *head = commit_id_text(sources->head);
    g_autofree char *base = merge_base_of(search, sources, sources->target, error);
    g_autoptr(git_commit) recorded = commit_or_null(sources->repository, search->base);
    /* Once the pull request is merged, its head is in the branch. */
    if (g_strcmp0(base, head) == 0 && recorded && search->branch) {
        g_free(base);
        base = merge_base_of(search, sources, recorded, error);
    }
    return base && (sources->base = repository_commit(sources->repository, base, error));
}

static bool find_commits(Search *search, Sources *sources, GError **error)
{
    if (!(sources->head = repository_commit(sources->repository, search->head, error)) ||
        !(sources->target = newest_base(search, sources->repository, error)) ||
        (!search->request->head_only && !find_base(search, sources, error)))
        return false;
    /* --base moves the baseline, but the thresholds are still those of the pull request's own target. */
    git_commit *target =
        search->request->base ? commit_or_null(sources->repository, search->job->pull->base.commit) : NULL;
    if (target) {
        git_commit_free(sources->target);
        sources->target = target;
    }
    return true;
}

static bool knows_both_sides(const Job *job, const SourceRequest *request)
{
    const PullRequest *pull = job->pull;
    return (request->head || pull->head.commit) && (request->base || pull->base.commit || pull->base.branch);
}

static bool resolve_locally(const Job *job, const SourceRequest *request, Sources *sources, GError **error)
{
    const PullRequest *pull = job->pull;
    SourceRequest local = *request;
    local.head = local.head ? local.head : pull->head.commit;
    local.base = local.base ? local.base : pull->base.commit;
    sources_clear(sources);
    if (!sources_resolve(sources, &local, error))
        return false;
    sources->target = commit_or_null(sources->repository, pull->base.commit ? pull->base.commit : local.base);
    return true;
}

static bool find_review_sources(const Job *job, const SourceRequest *request, Sources *sources, GError **error)
{
    /* Nothing is fetched for a pull request that may be a fork's without our knowing. */
    if (!knows_both_sides(job, request) || job->pull_is_unknown)
        return resolve_locally(job, request, sources, error);
    g_autoptr(GError) refusal = NULL;
    git_repository *workspace = sources->workspace = repository_open(".", &refusal);
    /* No checkout is needed, but one that cannot be used is not passed over. */
    if (refusal && refusal->domain != INPUT_ERROR) {
        g_propagate_error(error, g_steal_pointer(&refusal));
        return false;
    }
    sources->origin_url = workspace ? network_origin_url(workspace) : NULL;
    sources->origin_url = sources->origin_url ? sources->origin_url : runner_clone_url(&job->runner);
    sources->git_env = network_variables(workspace);
    g_auto(Search) search = { .job = job, .request = request };
    choose_revisions(&search, workspace);

    bool is_here = has_revisions(&search, workspace);
    if (is_here && has_all_objects(workspace))
        sources->repository = g_steal_pointer(&sources->workspace);
    else if (sources->origin_url && make_mirror(&search, sources, is_here ? NULL : error))
        sources->repository = repository_open_bare(mirror_folder(search.mirror), error);
    else if (is_here || !sources->origin_url)
        return resolve_locally(job, request, sources, error);
    return sources->repository && find_commits(&search, sources, error);
}

bool job_find_sources(Job *job, const SourceRequest *request, Sources *sources, GError **error)
{
    if (!job_is_review(job))
        return sources_resolve(sources, request, error);
    if (!find_review_sources(job, request, sources, error))
        return false;
    job_set_commit(job, sources->head_is_working_tree ? NULL : git_oid_tostr_s(git_commit_id(sources->head)));
    return true;
}
