#include "report/history/removed_runs.h"

typedef struct {
    GHashTable *commits; /* a set */
    gint64 tip_time;
    gint64 known_since; /* before this, some of its commits are not at hand */
} Branch;

static Branch walk_branch(const GPtrArray *tips)
{
    Branch branch = { g_hash_table_new(NULL, NULL), G_MININT64, G_MININT64 };
    g_autoptr(GPtrArray) pending = g_ptr_array_copy((GPtrArray *)tips, NULL, NULL);
    while (pending->len > 0) {
        Commit *commit = g_ptr_array_steal_index(pending, pending->len - 1);
        if (!g_hash_table_add(branch.commits, commit))
            continue;
        branch.tip_time = MAX(branch.tip_time, commit->time);
        for (unsigned i = 0; i < commit->parents->len; i++) {
            Commit *parent = commit->parents->pdata[i];
            if (parent->is_known)
                g_ptr_array_add(pending, parent);
            else
                branch.known_since = MAX(branch.known_since, commit->time);
        }
    }
    return branch;
}

/* A fresh clone lacks such commits altogether. But it also lacks those that are newer than its branch. */
static bool is_removed(const Point *point, const Branch *branch, CommitGraph *graph)
{
    const Commit *commit = commit_graph_find(graph, point->commit);
    if (commit)
        return commit->time > branch->known_since && !g_hash_table_contains(branch->commits, commit);
    return point->commit && point->time > branch->known_since && point->time < branch->tip_time;
}

/* For Observations and Failures, which both start with their point. */
static void drop_at(GArray *entries, GHashTable *points)
{
    size_t size = g_array_get_element_size(entries);
    for (unsigned i = entries->len; i-- > 0;)
        if (g_hash_table_contains(points, G_STRUCT_MEMBER(const Point *, entries->data, (glong)(i * size))))
            g_array_remove_index(entries, i);
}

void removed_runs_drop(Timeline *timeline, CommitGraph *graph)
{
    const GPtrArray *tips = commit_graph_tips(graph, timeline->name);
    /* Imported runs, which have no machine, may be from before the repository was rewritten. */
    if (!tips || !timeline->machine)
        return;
    Branch branch = walk_branch(tips);
    g_autoptr(GHashTable) removed = g_hash_table_new(NULL, NULL);
    bool is_of_branch = false;
    for (unsigned i = 0; i < timeline->points->len; i++) {
        Point *point = timeline_point(timeline, i);
        is_of_branch |= g_hash_table_contains(branch.commits, commit_graph_find(graph, point->commit));
        if (is_removed(point, &branch, graph))
            g_hash_table_add(removed, point);
    }
    g_hash_table_unref(branch.commits);
    if (!is_of_branch || g_hash_table_size(removed) == 0)
        return;
    for (unsigned i = timeline->series->len; i-- > 0;) {
        const Series *series = timeline->series->pdata[i];
        drop_at(series->observations, removed);
        drop_at(series->failures, removed);
        if (series->observations->len + series->failures->len == 0)
            g_ptr_array_remove_index(timeline->series, i);
    }
    timeline->left_out = g_hash_table_size(removed);
    for (unsigned i = timeline->points->len; i-- > 0;)
        if (g_hash_table_contains(removed, timeline->points->pdata[i]))
            g_ptr_array_remove_index(timeline->points, i);
}
