#include "report/history/order.h"

enum { STILL_IN_USE_S = 30 * 24 * 3600 };

typedef struct {
    gint64 time;
    unsigned generation;
} Rank;

static Rank rank_of(const Point *point, CommitGraph *graph)
{
    const Commit *commit = commit_graph_find(graph, point->commit);
    return commit ? (Rank){ commit->latest_time, commit->generation } : (Rank){ point->time, G_MAXUINT };
}

static int compare_points(const void *a, const void *b, void *graph)
{
    Rank first = rank_of(*(const Point *const *)a, graph), second = rank_of(*(const Point *const *)b, graph);
    if (first.time != second.time)
        return first.time < second.time ? -1 : 1;
    return (first.generation > second.generation) - (first.generation < second.generation);
}

/* For Observations and Failures, which both start with their point. */
static int compare_by_point(const void *a, const void *b)
{
    unsigned first = (*(const Point *const *)a)->index, second = (*(const Point *const *)b)->index;
    return (first > second) - (first < second);
}

static unsigned count_commits(const Point *previous, const Point *point, CommitGraph *graph)
{
    if (point->commit && g_strcmp0(previous->commit, point->commit) == 0)
        return 0;
    const Commit *start = commit_graph_find(graph, previous->commit), *commit = commit_graph_find(graph, point->commit);
    unsigned count = 0;
    for (; start && commit && commit->generation > start->generation; count++)
        commit = commit->parents->pdata[0];
    return start && commit == start ? count : COMMITS_UNKNOWN;
}

static void add_tags(Point *point, const Commit *commit, bool is_exact)
{
    for (char **name = commit->tags; name && *name; name++) {
        if (!point->tags)
            point->tags = g_array_new(false, false, sizeof(Tag));
        g_array_append_vals(point->tags, &(Tag){ g_strdup(*name), is_exact }, 1);
    }
}

/* Gives the point the tags of the commits that no earlier point contains. What lies before the first point is older
 * than the timeline, and marks nothing. */
static void find_tags(Point *point, const Commit *own, GHashTable *contained)
{
    bool is_first = g_hash_table_size(contained) == 0;
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_ptr_array_add(pending, (Commit *)own);
    while (pending->len > 0) {
        Commit *commit = g_ptr_array_steal_index(pending, pending->len - 1);
        if (!g_hash_table_add(contained, commit))
            continue;
        if (commit == own || !is_first)
            add_tags(point, commit, commit == own && !point->dirty);
        g_ptr_array_extend(pending, commit->parents, NULL, NULL);
    }
}

void order_points(Timeline *timeline, CommitGraph *graph)
{
    g_ptr_array_sort_with_data(timeline->points, compare_points, graph);
    g_autoptr(GHashTable) contained = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < timeline->points->len; i++) {
        Point *point = timeline_point(timeline, i);
        const Commit *commit = commit_graph_find(graph, point->commit);
        point->index = i;
        point->commits = i > 0 ? count_commits(timeline_point(timeline, i - 1), point, graph) : COMMITS_UNKNOWN;
        if (commit)
            find_tags(point, commit, contained);
        else
            timeline->placed_by_date++;
    }
    for (unsigned i = 0; i < timeline->series->len; i++) {
        const Series *series = timeline->series->pdata[i];
        g_array_sort(series->observations, compare_by_point);
        g_array_sort(series->failures, compare_by_point);
    }
}

static const Point *last_point(const Timeline *timeline)
{
    return timeline_point(timeline, timeline->points->len - 1);
}

/* Of two that end at one commit, the one that started later has taken over. */
static bool ends_later(const Timeline *a, const Timeline *b, CommitGraph *graph)
{
    const Point *first = last_point(a), *second = last_point(b);
    return compare_points(&first, &second, graph) >= 0;
}

const Timeline *order_timelines(GPtrArray *timelines, CommitGraph *graph)
{
    gint64 newest = G_MININT64;
    for (unsigned i = 0; i < timelines->len; i++)
        newest = MAX(newest, rank_of(last_point(timelines->pdata[i]), graph).time);

    const Timeline *leading = NULL;
    unsigned most_runs = 0;
    for (unsigned i = 0; i < timelines->len; i++) {
        Timeline *timeline = timelines->pdata[i];
        unsigned runs = 0;
        for (unsigned j = 0; j < timelines->len; j++) {
            const Timeline *other = timelines->pdata[j];
            if (!g_str_equal(other->name, timeline->name) || g_strcmp0(other->platform, timeline->platform) != 0)
                continue;
            runs += other->points->len;
            if (!timeline->in_use || ends_later(other, timeline->in_use, graph))
                timeline->in_use = other;
        }
        if (timeline->in_use == timeline && runs > most_runs &&
            rank_of(last_point(timeline), graph).time >= newest - STILL_IN_USE_S) {
            leading = timeline;
            most_runs = runs;
        }
    }
    return leading;
}
