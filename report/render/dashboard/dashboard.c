/* The shape of the data is declared in assets/model.js. Points are named by their indexes. */
#include "report/render/dashboard/dashboard.h"

#include <math.h>

#include "assets/address_js.h"
#include "assets/benchmark_js.h"
#include "assets/card_js.h"
#include "assets/changes_js.h"
#include "assets/chart_js.h"
#include "assets/comparison_js.h"
#include "assets/dashboard_css.h"
#include "assets/dashboard_js.h"
#include "assets/index_html.h"
#include "assets/model_js.h"
#include "assets/overview_js.h"
#include "assets/pointer_js.h"
#include "assets/text_js.h"

enum { ID_DIGITS = 12 };

const DashboardFile dashboard_files[] = {
    { "index.html", asset_index_html },     { "dashboard.css", asset_dashboard_css },
    { "model.js", asset_model_js },         { "text.js", asset_text_js },
    { "address.js", asset_address_js },     { "chart.js", asset_chart_js },
    { "pointer.js", asset_pointer_js },     { "card.js", asset_card_js },
    { "changes.js", asset_changes_js },     { "overview.js", asset_overview_js },
    { "benchmark.js", asset_benchmark_js }, { "comparison.js", asset_comparison_js },
    { "dashboard.js", asset_dashboard_js }, { 0 },
};

/* What the address knows a run by. It stays the same when runs are added. */
static char *point_id(const Point *point, GHashTable *uses)
{
    g_autofree char *stem = point->commit
                                ? g_utf8_substring(point->commit, 0, MIN(g_utf8_strlen(point->commit, -1), ID_DIGITS))
                                : point_time_text(point, "%Y%m%dT%H%M%S");
    unsigned use = GPOINTER_TO_UINT(g_hash_table_lookup(uses, stem)) + 1;
    g_hash_table_insert(uses, g_strdup(stem), GUINT_TO_POINTER(use));
    return use == 1 ? g_steal_pointer(&stem) : g_strdup_printf("%s.%u", stem, use);
}

static cJSON *point_to_json(const Point *point, GHashTable *id_uses)
{
    cJSON *json = cJSON_CreateObject();
    g_autofree char *id = point_id(point, id_uses), *day = point_time_text(point, "%F");
    json_add_string(json, "id", id);
    json_add_string(json, "commit", point->commit);
    json_add_text(json, "subject", point->subject);
    json_add_text(json, "url", point->url);
    json_add_string(json, "day", day);
    if (point->dirty)
        cJSON_AddTrueToObject(json, "dirty");
    cJSON *tags = point->tags ? cJSON_AddArrayToObject(json, "tags") : NULL;
    for (unsigned i = 0; tags && i < point->tags->len; i++) {
        cJSON *tag = cJSON_CreateObject();
        json_add_text(tag, "name", g_array_index(point->tags, Tag, i).name);
        cJSON_AddBoolToObject(tag, "exact", g_array_index(point->tags, Tag, i).is_exact);
        cJSON_AddItemToArray(tags, tag);
    }
    return json;
}

/* A figure for each point, as a JSON array in a string. A million cJSON numbers would take ten times the memory, and
 * the page opens sooner when it parses only what it draws. Frees `figures`, in which NAN stands for none. */
static void add_figures(cJSON *json, const char *key, double *figures, unsigned count)
{
    g_autoptr(GString) text = g_string_new("\"[");
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    for (unsigned i = 0; i < count; i++) {
        const char *format = figures[i] == round(figures[i]) ? "%.15g" : "%.7g";
        g_string_append(text, i ? "," : "");
        g_string_append(text,
                        isfinite(figures[i]) ? g_ascii_formatd(digits, sizeof digits, format, figures[i]) : "null");
    }
    cJSON_AddRawToObject(json, key, g_string_append(text, "]\"")->str);
    g_free(figures);
}

static unsigned point_index(const Series *series, unsigned observation)
{
    return series_observation(series, observation)->point->index;
}

/* The values of the observations from `start` up to `end`, or their levels, from the first one's point on. */
static void add_observations(cJSON *json, const Series *series, unsigned start, unsigned end, bool as_levels)
{
    unsigned first = point_index(series, start), count = point_index(series, end - 1) + 1 - first;
    double *figures = g_new(double, count);
    for (unsigned i = 0; i < count; i++)
        figures[i] = NAN;
    for (unsigned i = start; i < end; i++)
        figures[point_index(series, i) - first] =
            as_levels ? levels_band(series->levels, i).value : series_observation(series, i)->value;
    json_add_number(json, "first", first);
    add_figures(json, "values", figures, count);
}

static cJSON *level_to_json(const Series *series, const Level *level)
{
    cJSON *json = cJSON_CreateObject();
    Band band = levels_band(series->levels, level->end - 1);
    if (level->first == level->last)
        json_add_number(json, "first", point_index(series, level->start));
    else
        add_observations(json, series, level->start, level->end, true);
    json_add_number(json, "last", point_index(series, level->end - 1));
    json_add_number(json, "value", band.value);
    json_add_number(json, "below", band.value - band.low);
    json_add_number(json, "above", band.high - band.value);
    json_add_number(json, "noise", band_noise(band));
    double correction = series_correction(series, series_observation(series, level->start)->point);
    json_add_number(json, "correction", correction != 1 ? correction : NAN);
    return json;
}

static cJSON *change_to_json(const Series *series, const Change *change, BisectLine bisect_line)
{
    cJSON *json = change_describe(series, change, bisect_line);
    json_add_number(json, "previous", change->previous->index);
    json_add_number(json, "at", change->point->index);
    json_add_number(json, "earliest", change->earliest->index);
    json_add_number(json, "latest", change->latest->index);
    return json;
}

static cJSON *gap_to_json(const Gap *gap)
{
    cJSON *json = cJSON_CreateObject();
    json_add_string(json, "kind", gap_kind_names[gap->kind]);
    json_add_number(json, "first", gap->first->index);
    json_add_number(json, "last", gap->last->index);
    json_add_number(json, "since", gap->since->index);
    json_add_text(json, "reason", gap->reason);
    return json;
}

static cJSON *series_to_json(const Series *series, BisectLine bisect_line)
{
    cJSON *json = cJSON_CreateObject();
    series_describe(series, json);
    if (series->observations->len > 0)
        add_observations(json, series, 0, series->observations->len, false);
    cJSON *levels = cJSON_AddArrayToObject(json, "levels");
    for (unsigned i = 0; i < series->levels->len; i++)
        cJSON_AddItemToArray(levels, level_to_json(series, &g_array_index(series->levels, Level, i)));
    cJSON *outliers = cJSON_AddArrayToObject(json, "outliers");
    for (unsigned i = 0; i < series->observations->len; i++)
        if (series_has_outlier(series, i))
            cJSON_AddItemToArray(outliers, cJSON_CreateNumber(point_index(series, i)));
    cJSON *changes = cJSON_AddArrayToObject(json, "changes");
    for (unsigned i = 0; i < series->changes->len; i++)
        cJSON_AddItemToArray(changes, change_to_json(series, &g_array_index(series->changes, Change, i), bisect_line));
    for (unsigned i = 0; i < series->doubts->len; i++)
        cJSON_AddItemToArray(changes, change_to_json(series, &g_array_index(series->doubts, Change, i), bisect_line));

    /* A run with no value and no gap was not measured, which spares thousands of gaps where suites take turns. */
    cJSON *gaps = cJSON_AddArrayToObject(json, "gaps");
    for (unsigned i = 0; i < series->gaps->len; i++)
        if (g_array_index(series->gaps, Gap, i).kind != GAP_UNMEASURED)
            cJSON_AddItemToArray(gaps, gap_to_json(&g_array_index(series->gaps, Gap, i)));
    return json;
}

static cJSON *mean_to_json(const Mean *mean)
{
    cJSON *json = cJSON_CreateObject();
    json_add_text(json, "suite", mean->suite);
    json_add_text(json, "group", mean->group);
    unsigned count = mean->values->len;
    double *relative = g_new(double, count), *members = g_new(double, count), *measured = g_new(double, count);
    for (unsigned i = 0; i < count; i++) {
        const MeanValue *value = &g_array_index(mean->values, MeanValue, i);
        relative[i] = value->relative;
        members[i] = value->members;
        measured[i] = value->measured;
    }
    add_figures(json, "relative", relative, count);
    add_figures(json, "members", members, count);
    add_figures(json, "measured", measured, count);
    return json;
}

static cJSON *timeline_to_json(const Timeline *timeline, BisectLine bisect_line)
{
    cJSON *json = cJSON_CreateObject();
    json_add_text(json, "name", timeline->name);
    json_add_text(json, "platform", timeline->platform);
    json_add_text(json, "machine", timeline->machine);
    cJSON_AddBoolToObject(json, "in_use", timeline->in_use == timeline);
    json_add_number(json, "placed_by_date", timeline->placed_by_date);
    g_autoptr(GHashTable) id_uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    cJSON *points = cJSON_AddArrayToObject(json, "points");
    for (unsigned i = 0; i < timeline->points->len; i++)
        cJSON_AddItemToArray(points, point_to_json(timeline_point(timeline, i), id_uses));
    cJSON *series = cJSON_AddArrayToObject(json, "series");
    for (unsigned i = 0; i < timeline->series->len; i++)
        cJSON_AddItemToArray(series, series_to_json(timeline->series->pdata[i], bisect_line));
    cJSON *means = cJSON_AddArrayToObject(json, "means");
    for (unsigned i = 0; i < timeline->means->len; i++)
        cJSON_AddItemToArray(means, mean_to_json(&g_array_index(timeline->means, Mean, i)));
    return json;
}

char *dashboard_data(const History *history, const char *repository_url, BisectLine bisect_line)
{
    g_autoptr(cJSON) json = cJSON_CreateObject();
    json_add_string(json, "repository", repository_url);
    cJSON *timelines = cJSON_AddArrayToObject(json, "timelines");
    if (history->leading)
        cJSON_AddItemToArray(timelines, timeline_to_json(history->leading, bisect_line));
    for (unsigned i = 0; i < history->timelines->len; i++)
        if (history->timelines->pdata[i] != history->leading)
            cJSON_AddItemToArray(timelines, timeline_to_json(history->timelines->pdata[i], bisect_line));
    json_add_number(json, "fewest_runs", FEWEST_RUNS);

    /* With no "<" in it, nothing that serves or inlines the file can take a name for markup. */
    g_autofree char *printed = cJSON_PrintUnformatted(json);
    g_auto(GStrv) pieces = g_strsplit(printed, "<", -1);
    g_autofree char *escaped = g_strjoinv("\\u003c", pieces);
    return g_strconcat(DASHBOARD_DATA_START, escaped, ";\n", NULL);
}
