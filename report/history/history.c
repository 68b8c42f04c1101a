#include "report/history/history.h"

#include <math.h>

#include "report/compare/policy.h"
#include "report/stats/summary.h"

static void point_free(void *pointer)
{
    Point *point = pointer;
    g_free(point->commit);
    g_free(point->subject);
    g_free(point->url);
    g_ptr_array_unref(point->suites);
    g_free(point);
}

static void series_free(void *pointer)
{
    Series *series = pointer;
    g_free(series->suite);
    g_free(series->method);
    g_free(series->name);
    g_free(series->group);
    g_free(series->metric);
    g_free(series->unit);
    g_array_unref(series->observations);
    g_clear_pointer(&series->levels, g_array_unref);
    g_free(series);
}

static void timeline_free(void *pointer)
{
    Timeline *timeline = pointer;
    g_free(timeline->name);
    g_free(timeline->platform);
    g_free(timeline->machine);
    g_hash_table_unref(timeline->series_by_suite);
    g_hash_table_unref(timeline->points_by_commit);
    g_ptr_array_unref(timeline->points);
    g_ptr_array_unref(timeline->series);
    g_free(timeline);
}

History *history_new(void)
{
    History *history = g_new(History, 1);
    history->timelines = g_ptr_array_new_with_free_func(timeline_free);
    history->by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return history;
}

void history_free(History *history)
{
    if (!history)
        return;
    g_ptr_array_unref(history->timelines);
    g_hash_table_unref(history->by_key);
    g_free(history);
}

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static Timeline *timeline_for(History *history, const Record *record)
{
    g_autofree char *key = g_strjoin("\xff", record->name, or_empty(record->platform), or_empty(record->machine), NULL);
    Timeline *timeline = g_hash_table_lookup(history->by_key, key);
    if (timeline)
        return timeline;
    timeline = g_new(Timeline, 1);
    *timeline = (Timeline){
        .name = g_strdup(record->name),
        .platform = g_strdup(record->platform),
        .machine = g_strdup(record->machine),
        .points = g_ptr_array_new_with_free_func(point_free),
        .series = g_ptr_array_new_with_free_func(series_free),
        .series_by_suite = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref),
        .points_by_commit = g_hash_table_new(g_str_hash, g_str_equal),
    };
    g_ptr_array_add(history->timelines, timeline);
    g_hash_table_insert(history->by_key, g_steal_pointer(&key), timeline);
    return timeline;
}

/* A commit's latest point takes one result of each suite. */
static Point *point_for(Timeline *timeline, const Record *record)
{
    Point *point = g_hash_table_lookup(timeline->points_by_commit, or_empty(record->commit));
    if (point && point->time == record->time && point->dirty == record->dirty &&
        !g_ptr_array_find_with_equal_func(point->suites, or_empty(record->suite), g_str_equal, NULL))
        return point;
    point = g_new(Point, 1);
    *point = (Point){
        .commit = g_strdup(record->commit),
        .subject = g_strdup(record->subject),
        .url = g_strdup(record->url),
        .time = record->time,
        .dirty = record->dirty,
        .suites = g_ptr_array_new_with_free_func(g_free),
    };
    g_ptr_array_add(timeline->points, point);
    g_hash_table_replace(timeline->points_by_commit, (char *)or_empty(point->commit), point);
    return point;
}

/* From each Result.key of the suite to its Series. Runs whose method was not recorded go with the first that was. */
static GHashTable *series_of_suite(Timeline *timeline, const Record *record)
{
    GHashTable *tables = timeline->series_by_suite;
    g_autofree char *key = g_strjoin("\xff", or_empty(record->suite), record->method, NULL);
    void *by_key = g_hash_table_lookup(tables, key);
    if (by_key)
        return by_key;
    g_autofree void *earlier_key = NULL;
    if (!g_hash_table_steal_extended(tables, or_empty(record->suite), &earlier_key, &by_key))
        by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_insert(tables, g_steal_pointer(&key), by_key);
    return by_key;
}

static Series *series_new(const char *suite, const Result *result)
{
    Series *series = g_new(Series, 1);
    *series = (Series){
        .suite = g_strdup(suite),
        .name = g_strdup(result->name),
        .group = policy_group(&(Policy){ 0 }, result),
        .metric = g_strdup(result->metric),
        .unit = g_strdup(result->unit),
        .observations = g_array_new(false, false, sizeof(Observation)),
    };
    return series;
}

/* A unit that the benchmark's first cannot be converted to starts a series of its own. */
static Series *series_for(Timeline *timeline, GHashTable *by_key, const char *suite, const Result *result)
{
    Series *series = g_hash_table_lookup(by_key, result->key);
    g_autofree char *unit_key = NULL;
    if (series && isnan(unit_factor(result->unit, series->unit))) {
        unit_key = g_strjoin("\xff", result->key, result->unit, NULL);
        series = g_hash_table_lookup(by_key, unit_key);
    }
    if (!series) {
        series = series_new(suite, result);
        g_ptr_array_add(timeline->series, series);
        g_hash_table_insert(by_key, g_strdup(unit_key ? unit_key : result->key), series);
    }
    return series;
}

void history_add(History *history, const Record *record)
{
    Timeline *timeline = timeline_for(history, record);
    Point *point = point_for(timeline, record);
    g_ptr_array_add(point->suites, g_strdup(or_empty(record->suite)));
    GHashTable *by_key = series_of_suite(timeline, record);
    for (unsigned i = 0; i < record->results->results->len; i++) {
        const Result *result = record->results->results->pdata[i];
        if (result->status != STATUS_OK)
            continue;
        Series *series = series_for(timeline, by_key, record->suite, result);
        double value = result_median(result) * unit_factor(result->unit, series->unit);
        Observation observation = { point, CLAMP(value, -DBL_MAX, DBL_MAX) };
        g_array_append_val(series->observations, observation);
        if (record->method && !series->method)
            series->method = g_strdup(record->method);
        series->primary = result->primary;
        series->better = result->better;
    }
}

static int compare_points(const void *a, const void *b)
{
    gint64 first = (*(Point *const *)a)->time, second = (*(Point *const *)b)->time;
    return (first > second) - (first < second);
}

static int compare_observations(const void *a, const void *b)
{
    unsigned first = ((const Observation *)a)->point->index, second = ((const Observation *)b)->point->index;
    return (first > second) - (first < second);
}

static void analyse_series(Series *series)
{
    g_array_sort(series->observations, compare_observations);
    g_autofree double *values = g_new(double, series->observations->len);
    for (unsigned i = 0; i < series->observations->len; i++)
        values[i] = g_array_index(series->observations, Observation, i).value;
    series->levels = levels_find(values, series->observations->len);
}

void history_analyse(History *history)
{
    for (unsigned i = 0; i < history->timelines->len; i++) {
        Timeline *timeline = history->timelines->pdata[i];
        g_ptr_array_sort(timeline->points, compare_points);
        for (unsigned j = 0; j < timeline->points->len; j++)
            ((Point *)timeline->points->pdata[j])->index = j;
        for (unsigned j = 0; j < timeline->series->len; j++)
            analyse_series(timeline->series->pdata[j]);
    }
}

unsigned series_step_count(const Series *series)
{
    return series->levels->len - 1;
}

Step series_step(const Series *series, unsigned index)
{
    const Level *before = &g_array_index(series->levels, Level, index), *after = before + 1;
    return (Step){
        .point = g_array_index(series->observations, Observation, after->start).point,
        .previous = g_array_index(series->observations, Observation, after->start - 1).point,
        .before = before->value,
        .after = after->value,
        .change = before->value > 0 ? after->value / before->value - 1 : NAN,
        .worse = (after->value > before->value) == (series->better == BETTER_LOWER),
    };
}

const Level *series_last_level(const Series *series)
{
    return &g_array_index(series->levels, Level, series->levels->len - 1);
}
