#include "bot/git/graph.h"

#include <string.h>

#include "bot/git/commit_walk.h"
#include "bot/git/network.h"
#include "bot/git/refs.h"
#include "bot/log.h"
#include "bot/process/supervisor.h"

/* Dates can be wrong, so a line is followed for this many commits that are older than all the wanted ones. */
enum { OLDER_COMMITS = 200 };

static void add_commit(CommitGraph *graph, const WalkCommit *commit)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (unsigned i = 0; i < commit->parent_count; i++)
        g_strv_builder_add(builder, git_oid_tostr_s(&commit->parents[i]));
    g_auto(GStrv) parents = g_strv_builder_end(builder);
    commit_graph_add(graph, git_oid_tostr_s(&commit->id), commit->time, (const char *const *)parents);
}

/* A commit's mark is 1 more than the number of too old commits in a row that led to it. */
static void add_commits(CommitGraph *graph, CommitWalk *walk, const GPtrArray *ids)
{
    gint64 oldest = G_MAXINT64;
    for (unsigned i = 0; i < ids->len; i++) {
        git_oid id;
        bool is_id = strlen(ids->pdata[i]) == GIT_OID_HEXSZ && git_oid_fromstr(&id, ids->pdata[i]) == 0;
        WalkCommit *commit = is_id ? commit_walk_get(walk, &id, NULL) : NULL;
        if (commit && commit->is_present) {
            oldest = MIN(oldest, commit->time);
            commit->marks = 1;
            commit_walk_push(walk, commit);
        }
    }
    for (const WalkCommit *commit; (commit = commit_walk_pop(walk));) {
        unsigned older = commit->time < oldest ? commit->marks : 0;
        if (commit->is_present)
            add_commit(graph, commit);
        if (older < OLDER_COMMITS)
            commit_walk_push_new_parents(walk, commit, older + 1);
    }
}

static void add_tags(CommitGraph *graph, git_repository *repository)
{
    static const char folder[] = "refs/tags/";
    g_autoptr(GPtrArray) tags = refs_list(repository, folder);
    for (unsigned i = 0; i < tags->len; i++) {
        const Ref *tag = tags->pdata[i];
        g_autoptr(git_commit) commit = repository_commit(repository, git_oid_tostr_s(&tag->id), NULL);
        g_autofree char *name = g_utf8_make_valid(tag->name + strlen(folder), -1);
        if (commit)
            commit_graph_add_tag(graph, git_oid_tostr_s(git_commit_id(commit)), name);
    }
}

/* All of origin's commits and tags, without their files. NULL when the clone has no origin, or it cannot be asked. */
static git_repository *fetch_commits(git_repository *clone)
{
    g_autofree char *url = network_origin_url(clone), *folder = temp_path("commits-XXXXXX");
    g_autoptr(GError) error = NULL;
    g_autoptr(Mirror) mirror = url && g_mkdtemp(folder) ? mirror_new(clone, NULL, folder, &error) : NULL;
    const char *const *fetch =
        ARGUMENTS("fetch", "--quiet", "--filter=tree:0", "--tags", "origin", "+refs/heads/*:refs/heads/*");
    git_repository *fetched = mirror && mirror_git(mirror, fetch, &error) ? repository_open_bare(folder, &error) : NULL;
    if (error)
        log_warning("this clone is shallow, and its older commits cannot be fetched: %s", error->message);
    return fetched;
}

/* Appends the id and then the name of each tip. */
static void find_tips(git_repository *repository, const char *folder, const GPtrArray *branches, GPtrArray *tips)
{
    for (unsigned i = 0; repository && i < branches->len; i++) {
        g_autofree char *name = g_strconcat(folder, branches->pdata[i], NULL);
        git_oid id;
        if (!strpbrk(name, "~^:@") && repository_resolve(repository, name, &id)) {
            g_ptr_array_add(tips, g_strdup(git_oid_tostr_s(&id)));
            g_ptr_array_add(tips, g_strdup(branches->pdata[i]));
        }
    }
}

CommitGraph *graph_read(git_repository *clone, const GPtrArray *ids, const GPtrArray *branches)
{
    CommitGraph *graph = commit_graph_new();
    if (!clone || ids->len == 0)
        return graph;
    g_autoptr(git_repository) fetched = repository_is_shallow(clone) ? fetch_commits(clone) : NULL;
    g_autoptr(CommitWalk) walk = commit_walk_new(clone);
    if (fetched)
        commit_walk_add_objects(walk, git_repository_path(fetched));
    g_autoptr(GPtrArray) tips = g_ptr_array_new_with_free_func(g_free);
    find_tips(clone, "refs/heads/", branches, tips);
    find_tips(clone, "refs/remotes/origin/", branches, tips);
    find_tips(fetched, "refs/heads/", branches, tips);
    g_autoptr(GPtrArray) wanted = g_ptr_array_copy((GPtrArray *)ids, NULL, NULL);
    for (unsigned i = 0; i < tips->len; i += 2)
        g_ptr_array_add(wanted, tips->pdata[i]);
    add_commits(graph, walk, wanted);
    for (unsigned i = 0; i < tips->len; i += 2)
        commit_graph_add_tip(graph, tips->pdata[i], tips->pdata[i + 1]);
    add_tags(graph, clone);
    if (fetched)
        add_tags(graph, fetched);
    return graph;
}
