#include "report/history/suite_index.h"

#include <math.h>
#include <string.h>

#include "report/compare/evidence.h"
#include "report/compare/identity.h"
#include "report/stats/summary.h"
#include "report/util/text.h"

struct SuiteIndex {
    Timeline *timeline;
    GHashTable *failures;
    GHashTable *series; /* from each Result.key that it had, with what sets a series apart, to the Series */
    ResultSet *whole;   /* the benchmarks of the last record that had them all; may be NULL */
};

SuiteIndex *suite_index_new(Timeline *timeline, GHashTable *failures)
{
    return g_memdup2(
        &(SuiteIndex){ timeline, failures, .series = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) },
        sizeof(SuiteIndex));
}

void suite_index_free(void *pointer)
{
    SuiteIndex *index = pointer;
    g_hash_table_unref(index->series);
    result_set_free(index->whole);
    g_free(index);
}

/* NULL when that is the result's own key. */
static char *series_key(const Result *result, GHashTable *namesakes)
{
    unsigned count = namesakes_of(namesakes, result->name);
    return count > 1 || result->version
               ? g_strdup_printf("%s\xff%u\xff%s", result->key, count, result->version ? result->version : "")
               : NULL;
}

bool suite_index_has_any(const SuiteIndex *index, const Point *point, const ResultSet *results)
{
    g_autoptr(GHashTable) namesakes = namesakes_count(results);
    for (unsigned i = 0; i < results->results->len; i++) {
        const Result *result = results->results->pdata[i];
        g_autofree char *key = series_key(result, namesakes);
        const Series *series = g_hash_table_lookup(index->series, key ? key : result->key);
        for (unsigned j = series ? series->observations->len : 0; j-- > 0;)
            if (series_observation(series, j)->point == point)
                return true;
    }
    return false;
}

/* A harness says that a benchmark failed, and not that each of its metrics did. */
static char *failures_key(const char *suite, const Result *result)
{
    g_autofree char *benchmark = result_benchmark_key(result);
    return g_strjoin("\xff", suite ? suite : "", benchmark, NULL);
}

static GArray *failures_for(const SuiteIndex *index, const char *suite, const Result *result, bool *is_new)
{
    g_autofree char *key = failures_key(suite, result);
    GArray *failures = g_hash_table_lookup(index->failures, key);
    *is_new = failures == NULL;
    if (!failures)
        g_hash_table_insert(index->failures, g_steal_pointer(&key), failures = failures_new());
    return failures;
}

static void name_series(Series *series, const Result *result)
{
    text_replace(&series->former_name, g_steal_pointer(&series->name));
    series->name = g_strdup(result->name);
    text_replace(&series->group, policy_group(&(Policy){ 0 }, result));
}

static Series *add_series(Timeline *timeline, const char *suite, const Result *result, GArray *failures)
{
    Series *series = timeline_add_series(timeline, failures);
    name_series(series, result);
    series->suite = g_strdup(suite);
    series->metric = g_strdup(result->metric);
    series->unit = g_strdup(result->unit);
    series->primary = result->primary;
    series->better = result->better;
    return series;
}

/* NULL when it has none. */
static const Point *last_added(const Series *series)
{
    return series->observations->len > 0 ? series_observation(series, series->observations->len - 1)->point : NULL;
}

static Series *series_for(SuiteIndex *index, const Record *record, const Point *point, const Result *result,
                          GHashTable *namesakes)
{
    g_autofree char *key = series_key(result, namesakes);
    Series *series = g_hash_table_lookup(index->series, key ? key : result->key);
    if (series && isnan(unit_factor(result->unit, series->unit))) {
        text_replace(&key, g_strjoin("\xff", key ? key : result->key, result->unit, NULL));
        series = g_hash_table_lookup(index->series, key);
    }
    /* Two names that were taken for one benchmark's have come together. */
    if (!series || last_added(series) == point) {
        bool is_new = false;
        series =
            add_series(index->timeline, record->suite, result, failures_for(index, record->suite, result, &is_new));
        g_hash_table_insert(index->series, g_strdup(key ? key : result->key), series);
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

static void add_failure(const SuiteIndex *index, const Record *record, const Result *result, Failure failure)
{
    bool is_new = false;
    GArray *failures = failures_for(index, record->suite, result, &is_new);
    failure.reason = g_strdup(failure.reason);
    failure.method = g_strdup(record->method);
    g_array_append_val(failures, failure);
    /* It stands for the benchmark unless that comes to have a value. */
    if (is_new)
        add_series(index->timeline, record->suite, result, failures);
}

/* The series and the failures of a renamed benchmark are found under its new name too. */
static void follow_renames(SuiteIndex *index, const Record *record)
{
    g_autoptr(GHashTable) renames = renames_find(index->whole, record->results, record->rules);
    for (unsigned i = 0; renames && i < index->whole->results->len; i++) {
        const Result *before = index->whole->results->pdata[i], *after = renames_lookup(renames, before);
        g_autofree char *old_key = series_key(before, NULL);
        Series *series = after ? g_hash_table_lookup(index->series, old_key ? old_key : before->key) : NULL;
        if (!series)
            continue;
        g_autofree char *key = result_key(after->name, after->family, after->params, before->metric);
        g_autofree char *new_key = g_strconcat(key, old_key ? old_key + strlen(before->key) : "", NULL);
        if (g_hash_table_contains(index->series, new_key))
            continue;
        g_hash_table_insert(index->series, g_steal_pointer(&new_key), series);
        g_hash_table_insert(index->failures, failures_key(record->suite, after), g_array_ref(series->failures));
    }
}

/* The failure that took `lost` with it, as Go's "BenchmarkA" takes "BenchmarkA/small"; NULL when there is none. */
static const char *why_lost(const Result *lost, const ResultSet *results, const GPtrArray *failed)
{
    for (unsigned i = 0; i < failed->len; i++) {
        const Result *parent = failed->pdata[i];
        if (g_str_has_prefix(lost->name, parent->name) && strchr("/[", lost->name[strlen(parent->name)]))
            return parent->reason ? parent->reason : "it failed";
    }
    return results->exit_status != 0 ? "the suite broke off without it" : NULL;
}

/* Returns whether there was any. */
static bool fail_lost(const SuiteIndex *index, const Record *record, const Point *point, const GPtrArray *failed)
{
    bool has_any = false;
    for (unsigned i = 0;
         index->whole && (failed->len > 0 || record->results->exit_status) && i < index->whole->results->len; i++) {
        const Result *lost = index->whole->results->pdata[i];
        const char *reason = lost->primary && !result_set_find(record->results, lost->key)
                                 ? why_lost(lost, record->results, failed)
                                 : NULL;
        if (reason)
            add_failure(index, record, lost, (Failure){ point, STATUS_FAILED, .reason = (char *)reason });
        has_any |= reason != NULL;
    }
    return has_any;
}

static void remember_whole(SuiteIndex *index, const ResultSet *results)
{
    bool is_same = index->whole && index->whole->results->len == results->results->len;
    for (unsigned i = 0; is_same && i < results->results->len; i++) {
        const Result *known = index->whole->results->pdata[i], *result = results->results->pdata[i];
        is_same = g_str_equal(known->key, result->key) && g_strcmp0(known->version, result->version) == 0;
    }
    if (is_same)
        return;
    result_set_free(index->whole);
    index->whole = result_set_new();
    for (unsigned i = 0; i < results->results->len; i++) {
        Reading reading = result_as_reading(results->results->pdata[i]);
        result_set_add(index->whole, &reading, NULL);
    }
}

void suite_index_add(SuiteIndex *index, const Point *point, const Record *record)
{
    bool is_whole = !record->is_filtered && !record->results->is_partial;
    if (is_whole)
        follow_renames(index, record);
    g_autoptr(GHashTable) namesakes = namesakes_count(record->results);
    g_autoptr(GPtrArray) failed = g_ptr_array_new();
    for (unsigned i = 0; i < record->results->results->len; i++) {
        Result *result = record->results->results->pdata[i];
        if (result->status == STATUS_FAILED)
            g_ptr_array_add(failed, result);
        if (result->status != STATUS_OK) {
            add_failure(index, record, result, (Failure){ point, result->status, .reason = result->reason });
            continue;
        }
        Series *series = series_for(index, record, point, result, namesakes);
        /* The past may be filled in later, under its own names. */
        if (!g_str_equal(series->name, result->name) && last_added(series) && point->time >= last_added(series)->time)
            name_series(series, result);
        Observation observation = observe(point, result, unit_factor(result->unit, series->unit));
        g_array_append_val(series->observations, observation);
        if (record->method && !series->method)
            series->method = g_strdup(record->method);
        series->primary = result->primary;
        series->better = result->better;
    }
    if (!record->is_filtered && !fail_lost(index, record, point, failed) && is_whole)
        remember_whole(index, record->results);
}
