#include "report/formats/k6_points.h"

#include <math.h>

#include "report/stats/summary.h"

enum { MAX_METRICS = 1000 };

typedef struct {
    cJSON *metrics;     /* from each name to its declaration, which gets its figures at the end */
    GHashTable *values; /* from each name to its doubles */
    double first_s, last_s;
} Points;

static void note_time(Points *points, const char *text)
{
    g_autoptr(GDateTime) time = text ? g_date_time_new_from_iso8601(text, NULL) : NULL;
    double seconds = time ? (double)g_date_time_to_unix(time) + g_date_time_get_microsecond(time) / 1e6 : NAN;
    points->first_s = fmin(points->first_s, seconds);
    points->last_s = fmax(points->last_s, seconds);
}

static void read_line(Source *source, const cJSON *line, void *data)
{
    Points *points = data;
    const char *name = json_string(line, "metric"), *type = json_string(line, "type");
    const cJSON *content = json_member(line, "data");
    if (!name || !type || !cJSON_IsObject(content))
        return;
    source_mark_read(source);
    GArray *values = g_hash_table_lookup(points->values, name);
    if (!values && g_hash_table_size(points->values) == MAX_METRICS) {
        source_refuse(source, "it has more than the limit of %d metrics", MAX_METRICS);
    } else if (!values && g_str_equal(type, "Metric")) {
        cJSON_AddItemToObject(points->metrics, name, cJSON_Duplicate(content, true));
        g_hash_table_insert(points->values, g_strdup(name), g_array_new(false, false, sizeof(double)));
    } else if (g_str_equal(type, "Point")) {
        double value = document_require_number(source, content, "value");
        if (!values)
            source_fail(source, "the metric '%s' is not declared; the start of the file is missing", name);
        else if (isfinite(value))
            g_array_append_val(values, value);
        if (g_str_equal(name, "http_reqs"))
            note_time(points, json_string(content, "time"));
    }
}

/* Between the two nearest of the sorted values, as k6 has it. */
static double percentile(const GArray *sorted, double share)
{
    double place = share * (sorted->len - 1), below = g_array_index(sorted, double, (unsigned)floor(place));
    return below + (place - floor(place)) * (g_array_index(sorted, double, (unsigned)ceil(place)) - below);
}

static void add_figures(cJSON *metric, GArray *values, double seconds)
{
    const char *type = json_string(metric, "type");
    double mean = stats_mean((const double *)values->data, values->len), sum = mean * values->len;
    if (g_strcmp0(type, "trend") == 0) {
        stats_sort((double *)values->data, values->len);
        cJSON_AddNumberToObject(metric, "med", percentile(values, 0.5));
        cJSON_AddNumberToObject(metric, "p(90)", percentile(values, 0.9));
        cJSON_AddNumberToObject(metric, "p(95)", percentile(values, 0.95));
        cJSON_AddNumberToObject(metric, "p(99)", percentile(values, 0.99));
        cJSON_AddNumberToObject(metric, "max", percentile(values, 1));
        cJSON_AddNumberToObject(metric, "avg", mean);
    } else if (g_strcmp0(type, "counter") == 0) {
        cJSON_AddNumberToObject(metric, "count", round(sum));
        cJSON_AddNumberToObject(metric, "rate", (sum - 1) / seconds);
    } else if (g_strcmp0(type, "rate") == 0) {
        cJSON_AddNumberToObject(metric, "rate", mean);
    }
}

cJSON *k6_points_summarise(Source *source)
{
    cJSON *summary = cJSON_CreateObject(), *metric = NULL;
    g_autoptr(GHashTable) values =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    Points points = { cJSON_AddObjectToObject(summary, "metrics"), values, NAN, NAN };
    documents_read(source, read_line, &points);
    cJSON_ArrayForEach (metric, points.metrics) {
        GArray *own = g_hash_table_lookup(values, metric->string);
        if (own->len > 0)
            add_figures(metric, own, points.last_s - points.first_s);
    }
    return summary;
}
