#include "report/history/history.h"

#include "report/history/changes.h"
#include "report/history/gaps.h"
#include "report/history/means.h"
#include "report/history/order.h"
#include "report/history/removed_runs.h"
#include "report/history/suite_index.h"
#include "report/util/text.h"

/* What finds a timeline's parts again while records are added. */
typedef struct {
    Timeline *timeline;
    GHashTable *points;   /* from a commit to its latest Point */
    GHashTable *suites;   /* from a suite and method to its SuiteIndex */
    GHashTable *failures; /* from a suite and benchmark to its Series.failures */
} Index;

static GHashTable *table_new(GDestroyNotify free_value)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
}

static void index_free(void *pointer)
{
    Index *index = pointer;
    g_hash_table_unref(index->points);
    g_hash_table_unref(index->suites);
    g_hash_table_unref(index->failures);
    g_free(index);
}

History *history_new(void)
{
    History *history = g_new(History, 1);
    *history = (History){ g_ptr_array_new_with_free_func(timeline_free), .indexes = table_new(index_free) };
    return history;
}

void history_free(History *history)
{
    if (!history)
        return;
    g_ptr_array_unref(history->timelines);
    g_hash_table_unref(history->indexes);
    g_free(history);
}

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static Index *index_for(History *history, const Record *record)
{
    g_autofree char *key = g_strjoin("\xff", record->name, or_empty(record->platform), or_empty(record->machine), NULL);
    Index *index = g_hash_table_lookup(history->indexes, key);
    if (index)
        return index;
    index = g_new(Index, 1);
    *index = (Index){ timeline_new(record->name, record->platform, record->machine), table_new(NULL),
                      table_new(suite_index_free), table_new((GDestroyNotify)g_array_unref) };
    g_ptr_array_add(history->timelines, index->timeline);
    g_hash_table_insert(history->indexes, g_steal_pointer(&key), index);
    return index;
}

/* Runs whose method was not recorded go with the first that was. */
static SuiteIndex *index_of_suite(Index *index, const Record *record)
{
    g_autofree char *key = g_strjoin("\xff", or_empty(record->suite), record->method, NULL);
    void *suite = g_hash_table_lookup(index->suites, key);
    if (suite)
        return suite;
    g_autofree void *earlier_key = NULL;
    if (!g_hash_table_steal_extended(index->suites, or_empty(record->suite), &earlier_key, &suite))
        suite = suite_index_new(index->timeline, index->failures);
    g_hash_table_insert(index->suites, g_steal_pointer(&key), suite);
    return suite;
}

/* A commit's latest point takes one value of each benchmark. */
static Point *point_for(Index *index, const SuiteIndex *suite, const Record *record)
{
    Point *point = g_hash_table_lookup(index->points, or_empty(record->commit));
    if (point && point->time == record->time && point->dirty == record->dirty &&
        !suite_index_has_any(suite, point, record->results))
        return point;
    point = timeline_add_point(index->timeline);
    point->commit = g_strdup(record->commit);
    point->subject = g_strdup(record->subject);
    point->url = g_strdup(record->url);
    point->time = record->time;
    point->dirty = record->dirty;
    g_hash_table_replace(index->points, g_strdup(or_empty(point->commit)), point);
    return point;
}

void history_add(History *history, const Record *record)
{
    Index *index = index_for(history, record);
    SuiteIndex *suite = index_of_suite(index, record);
    Point *point = point_for(index, suite, record);
    if (!record->is_filtered && !record->results->is_partial)
        texts_add(point->whole_suites, "%s", or_empty(record->suite));
    suite_index_add(suite, point, record);
}

GPtrArray *history_commits(const History *history)
{
    GPtrArray *commits = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < history->timelines->len; i++) {
        const Timeline *timeline = history->timelines->pdata[i];
        for (unsigned j = 0; j < timeline->points->len; j++) {
            char *commit = timeline_point(timeline, j)->commit;
            if (commit && g_hash_table_add(seen, commit))
                g_ptr_array_add(commits, commit);
        }
    }
    return commits;
}

static void drop_needless_stand_ins(Timeline *timeline)
{
    g_autoptr(GHashTable) measured = g_hash_table_new(NULL, NULL);
    for (unsigned i = timeline->series->len; i-- > 0;) {
        const Series *series = timeline->series->pdata[i];
        if (series->observations->len > 0)
            g_hash_table_add(measured, series->failures);
        else if (g_hash_table_contains(measured, series->failures))
            g_ptr_array_remove_index(timeline->series, i);
    }
}

void history_analyse(History *history, CommitGraph *graph, const GPtrArray *checks)
{
    for (unsigned i = 0; i < history->timelines->len; i++) {
        Timeline *timeline = history->timelines->pdata[i];
        removed_runs_drop(timeline, graph);
        drop_needless_stand_ins(timeline);
        order_points(timeline, graph);
        for (unsigned j = 0; j < timeline->series->len; j++) {
            gaps_find(timeline->series->pdata[j], timeline);
            changes_find(timeline->series->pdata[j], timeline);
        }
        checks_apply(checks, timeline);
        means_compute(timeline);
    }
    history->leading = order_timelines(history->timelines, graph);
}
