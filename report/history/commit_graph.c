#include "report/history/commit_graph.h"

#include "report/util/text.h"

struct CommitGraph {
    GHashTable *commits; /* by id */
    GHashTable *tips;    /* from a branch to its Commits */
};

static void commit_free(void *pointer)
{
    Commit *commit = pointer;
    g_free(commit->id);
    g_ptr_array_unref(commit->parents);
    g_strfreev(commit->tags);
    g_free(commit);
}

CommitGraph *commit_graph_new(void)
{
    CommitGraph *graph = g_new(CommitGraph, 1);
    graph->commits = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, commit_free);
    graph->tips = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    return graph;
}

void commit_graph_free(CommitGraph *graph)
{
    g_hash_table_unref(graph->commits);
    g_hash_table_unref(graph->tips);
    g_free(graph);
}

static Commit *commit_for(CommitGraph *graph, const char *id)
{
    Commit *commit = g_hash_table_lookup(graph->commits, id);
    if (commit)
        return commit;
    commit = g_new(Commit, 1);
    *commit = (Commit){ .id = g_strdup(id), .time = G_MININT64, .parents = g_ptr_array_new() };
    g_hash_table_insert(graph->commits, commit->id, commit);
    return commit;
}

bool commit_graph_add(CommitGraph *graph, const char *id, gint64 time, const char *const *parents)
{
    Commit *commit = commit_for(graph, id);
    if (commit->is_known)
        return false;
    commit->is_known = true;
    commit->time = time;
    for (; *parents; parents++)
        g_ptr_array_add(commit->parents, commit_for(graph, *parents));
    return true;
}

void commit_graph_add_tag(CommitGraph *graph, const char *id, const char *name)
{
    Commit *commit = g_hash_table_lookup(graph->commits, id);
    if (commit)
        strv_add(&commit->tags, name);
}

void commit_graph_add_tip(CommitGraph *graph, const char *id, const char *branch)
{
    Commit *commit = g_hash_table_lookup(graph->commits, id);
    if (!commit || !commit->is_known)
        return;
    if (!g_hash_table_contains(graph->tips, branch))
        g_hash_table_insert(graph->tips, g_strdup(branch), g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(graph->tips, branch), commit);
}

const GPtrArray *commit_graph_tips(const CommitGraph *graph, const char *branch)
{
    return g_hash_table_lookup(graph->tips, branch);
}

/* With a stack of its own, since a line of commits can be longer than the call stack allows. */
static void rank_with_ancestors(Commit *start)
{
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_ptr_array_add(pending, start);
    while (pending->len > 0) {
        Commit *commit = pending->pdata[pending->len - 1];
        unsigned waiting = pending->len, generation = 0;
        commit->latest_time = commit->time;
        for (unsigned i = 0; i < commit->parents->len; i++) {
            Commit *parent = commit->parents->pdata[i];
            if (parent->generation == 0)
                g_ptr_array_add(pending, parent);
            generation = MAX(generation, parent->generation);
            commit->latest_time = MAX(commit->latest_time, parent->latest_time);
        }
        if (pending->len == waiting) {
            commit->generation = generation + 1;
            g_ptr_array_remove_index(pending, waiting - 1);
        }
    }
}

const Commit *commit_graph_find(CommitGraph *graph, const char *id)
{
    Commit *commit = id ? g_hash_table_lookup(graph->commits, id) : NULL;
    if (!commit || !commit->is_known)
        return NULL;
    if (commit->generation == 0)
        rank_with_ancestors(commit);
    return commit;
}
