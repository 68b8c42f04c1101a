#include "bot/git/graph.h"

#include <string.h>

#include "bot/git/network.h"
#include "bot/log.h"
#include "bot/process/supervisor.h"

/* Dates can be wrong, so a line is followed for this many commits that are older than all the wanted ones. */
enum { OLDER_COMMITS = 200 };

typedef struct {
    git_repository *fetched; /* may be NULL; it comes first, since a shallow clone hides the parents at its ends */
    git_repository *clone;
    CommitGraph *graph;
} Reading;

typedef struct {
    git_oid id;
    unsigned older; /* how many too old commits in a row led here */
} Pending;

static git_commit *look_up(const Reading *reading, const git_oid *id)
{
    git_commit *commit = NULL;
    if (!reading->fetched || git_commit_lookup(&commit, reading->fetched, id) < 0)
        git_commit_lookup(&commit, reading->clone, id);
    return commit;
}

static bool add_commit(CommitGraph *graph, const git_commit *commit)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (unsigned i = 0; i < git_commit_parentcount(commit); i++)
        g_strv_builder_add(builder, git_oid_tostr_s(git_commit_parent_id(commit, i)));
    g_auto(GStrv) parents = g_strv_builder_end(builder);
    return commit_graph_add(graph, git_oid_tostr_s(git_commit_id(commit)), git_commit_time(commit),
                            (const char *const *)parents);
}

static void add_commits(const Reading *reading, const GPtrArray *ids)
{
    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(Pending));
    gint64 oldest = G_MAXINT64;
    for (unsigned i = 0; i < ids->len; i++) {
        Pending start = { 0 };
        bool is_id = strlen(ids->pdata[i]) == GIT_OID_HEXSZ && git_oid_fromstr(&start.id, ids->pdata[i]) == 0;
        g_autoptr(git_commit) commit = is_id ? look_up(reading, &start.id) : NULL;
        if (commit) {
            oldest = MIN(oldest, git_commit_time(commit));
            g_array_append_val(pending, start);
        }
    }
    for (unsigned i = 0; i < pending->len; i++) {
        Pending next = g_array_index(pending, Pending, i);
        g_autoptr(git_commit) commit = look_up(reading, &next.id);
        if (!commit || !add_commit(reading->graph, commit))
            continue;
        unsigned older = git_commit_time(commit) < oldest ? next.older + 1 : 0;
        for (unsigned j = 0; older < OLDER_COMMITS && j < git_commit_parentcount(commit); j++)
            g_array_append_vals(pending, &(Pending){ *git_commit_parent_id(commit, j), older }, 1);
    }
}

/* An annotated tag has two lines. The first names the tag's own object, which is not in the graph. */
static void add_tags(CommitGraph *graph, git_repository *repository)
{
    g_autoptr(GitProgram) git = repository_program(repository);
    g_autofree char *answer = git_program_ask(git, ARGUMENTS("show-ref", "--tags", "--dereference"), NULL);
    g_autofree char *text = g_utf8_make_valid(answer ? answer : "", -1);
    g_autoptr(GRegex) line = g_regex_new("^(\\w+) refs/tags/([^^\\n]+)", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(line, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *id = g_match_info_fetch(match, 1), *name = g_match_info_fetch(match, 2);
        commit_graph_add_tag(graph, id, name);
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
    git_repository *fetched =
        mirror && mirror_git(mirror, fetch, NULL, &error) ? repository_open_bare(folder, &error) : NULL;
    if (error)
        log_warning("this clone is shallow, and its older commits cannot be fetched: %s", error->message);
    return fetched;
}

CommitGraph *graph_read(git_repository *clone, const GPtrArray *ids)
{
    CommitGraph *graph = commit_graph_new();
    if (!clone || ids->len == 0)
        return graph;
    g_autoptr(git_repository) fetched = repository_is_shallow(clone) ? fetch_commits(clone) : NULL;
    add_commits(&(Reading){ fetched, clone, graph }, ids);
    add_tags(graph, clone);
    if (fetched)
        add_tags(graph, fetched);
    return graph;
}
