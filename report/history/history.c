#include "report/history/history.h"

#include <math.h>

#include "report/compare/evidence.h"
#include "report/compare/policy.h"
#include "report/history/changes.h"
#include "report/history/gaps.h"
#include "report/history/means.h"
#include "report/history/order.h"
#include "report/stats/summary.h"
#include "report/util/text.h"

/* What finds a timeline's parts again while records are added. */
typedef struct {
    Timeline *timeline;
    GHashTable *points;   /* from a commit to its latest Point */
    GHashTable *suites;   /* from a suite and method to a table from Result.keys to Series */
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
                      table_new((GDestroyNotify)g_hash_table_unref), table_new((GDestroyNotify)g_array_unref) };
    g_ptr_array_add(history->timelines, index->timeline);
    g_hash_table_insert(history->indexes, g_steal_pointer(&key), index);
    return index;
}

/* Runs whose method was not recorded go with the first that was. */
static GHashTable *series_of_suite(Index *index, const Record *record)
{
    g_autofree char *key = g_strjoin("\xff", or_empty(record->suite), record->method, NULL);
    void *by_key = g_hash_table_lookup(index->suites, key);
    if (by_key)
        return by_key;
    g_autofree void *earlier_key = NULL;
    if (!g_hash_table_steal_extended(index->suites, or_empty(record->suite), &earlier_key, &by_key))
        by_key = table_new(NULL);
    g_hash_table_insert(index->suites, g_steal_pointer(&key), by_key);
    return by_key;
}

static bool is_measured_at(const Point *point, GHashTable *by_key, const ResultSet *results)
{
    for (unsigned i = 0; i < results->results->len; i++) {
        const Series *series = g_hash_table_lookup(by_key, ((const Result *)results->results->pdata[i])->key);
        for (unsigned j = series ? series->observations->len : 0; j-- > 0;)
            if (series_observation(series, j)->point == point)
                return true;
    }
    return false;
}

/* A commit's latest point takes one value of each benchmark. */
static Point *point_for(Index *index, GHashTable *by_key, const Record *record)
{
    Point *point = g_hash_table_lookup(index->points, or_empty(record->commit));
    if (point && point->time == record->time && point->dirty == record->dirty &&
        !is_measured_at(point, by_key, record->results))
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

/* A harness says that a benchmark failed, and not that each of its metrics did. */
static GArray *failures_for(Index *index, const char *suite, const Result *result, bool *is_new)
{
    g_autofree char *benchmark = result_key(result->name, result->family, result->params, NULL);
    g_autofree char *key = g_strjoin("\xff", or_empty(suite), benchmark, NULL);
    GArray *failures = g_hash_table_lookup(index->failures, key);
    *is_new = failures == NULL;
    if (!failures)
        g_hash_table_insert(index->failures, g_steal_pointer(&key), failures = failures_new());
    return failures;
}

static Series *add_series(Timeline *timeline, const char *suite, const Result *result, GArray *failures)
{
    Series *series = timeline_add_series(timeline, failures);
    series->suite = g_strdup(suite);
    series->name = g_strdup(result->name);
    series->group = policy_group(&(Policy){ 0 }, result);
    series->metric = g_strdup(result->metric);
    series->unit = g_strdup(result->unit);
    series->primary = result->primary;
    series->better = result->better;
    return series;
}

/* A unit that the benchmark's first cannot be converted to starts a series of its own. */
static Series *series_for(Index *index, GHashTable *by_key, const char *suite, const Result *result)
{
    Series *series = g_hash_table_lookup(by_key, result->key);
    g_autofree char *unit_key = NULL;
    if (series && isnan(unit_factor(result->unit, series->unit))) {
        unit_key = g_strjoin("\xff", result->key, result->unit, NULL);
        series = g_hash_table_lookup(by_key, unit_key);
    }
    if (!series) {
        bool is_new = false;
        series = add_series(index->timeline, suite, result, failures_for(index, suite, result, &is_new));
        g_hash_table_insert(by_key, g_strdup(unit_key ? unit_key : result->key), series);
    }
    return series;
}

/* Noise only makes launches worse, so a run stands by its best one. The best of more would be better for that alone,
 * so of many it takes the rank at which the best of STORED_LAUNCHES is expected. */
static Observation observe(const Point *point, const Result *result, double factor)
{
    unsigned count = result->samples->len;
    g_autofree double *sorted = g_memdup2(result->samples->data, count * sizeof(double));
    stats_sort(sorted, count);
    double ranks_per_launch = fmax((count + 1.0) / (STORED_LAUNCHES + 1), 1), values[2];
    for (unsigned i = 0; i < G_N_ELEMENTS(values); i++) {
        unsigned rank = MIN((unsigned)((i ? 3 : 1) * ranks_per_launch), count);
        values[i] =
            CLAMP(factor * sorted[result->better == BETTER_HIGHER ? count - rank : rank - 1], -DBL_MAX, DBL_MAX);
    }
    return (Observation){ point, values[0], fmin(fabs(values[1] - values[0]), DBL_MAX) };
}

static void add_failure(Index *index, const char *suite, const Result *result, const Point *point)
{
    bool is_new = false;
    GArray *failures = failures_for(index, suite, result, &is_new);
    g_array_append_vals(failures, &(Failure){ point, result->status, g_strdup(result->reason) }, 1);
    /* It stands for the benchmark unless that comes to have a value. */
    if (is_new)
        add_series(index->timeline, suite, result, failures);
}

void history_add(History *history, const Record *record)
{
    Index *index = index_for(history, record);
    GHashTable *by_key = series_of_suite(index, record);
    Point *point = point_for(index, by_key, record);
    if (!record->is_filtered && !record->results->is_partial)
        texts_add(point->whole_suites, "%s", or_empty(record->suite));
    for (unsigned i = 0; i < record->results->results->len; i++) {
        const Result *result = record->results->results->pdata[i];
        if (result->status != STATUS_OK) {
            add_failure(index, record->suite, result, point);
            continue;
        }
        Series *series = series_for(index, by_key, record->suite, result);
        Observation observation = observe(point, result, unit_factor(result->unit, series->unit));
        g_array_append_val(series->observations, observation);
        if (record->method && !series->method)
            series->method = g_strdup(record->method);
        series->primary = result->primary;
        series->better = result->better;
    }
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

void history_analyse(History *history, CommitGraph *graph)
{
    for (unsigned i = 0; i < history->timelines->len; i++) {
        Timeline *timeline = history->timelines->pdata[i];
        drop_needless_stand_ins(timeline);
        order_points(timeline, graph);
        for (unsigned j = 0; j < timeline->series->len; j++) {
            gaps_find(timeline->series->pdata[j], timeline);
            changes_find(timeline->series->pdata[j], timeline);
        }
        means_compute(timeline);
    }
    history->leading = order_timelines(history->timelines, graph);
}
