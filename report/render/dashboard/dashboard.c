/* The shape of the data is declared in assets/model.js. */
#include "report/render/dashboard/dashboard.h"

#include "assets/chart_js.h"
#include "assets/dashboard_css.h"
#include "assets/dashboard_js.h"
#include "assets/index_html.h"
#include "assets/model_js.h"
#include "report/render/history_listing.h"

const DashboardFile dashboard_files[] = {
    { "index.html", asset_index_html }, { "dashboard.css", asset_dashboard_css }, { "model.js", asset_model_js },
    { "chart.js", asset_chart_js },     { "dashboard.js", asset_dashboard_js },   { 0 },
};

static cJSON *point_to_json(const Point *point)
{
    cJSON *json = cJSON_CreateObject();
    json_add_string(json, "commit", point->commit);
    json_add_string(json, "subject", point->subject);
    json_add_string(json, "url", point->url);
    json_add_number(json, "time", (double)point->time);
    if (point->dirty)
        cJSON_AddTrueToObject(json, "dirty");
    return json;
}

static unsigned point_index(const Series *series, unsigned observation)
{
    return g_array_index(series->observations, Observation, observation).point->index;
}

/* Written directly, since a million cJSON numbers would take ten times the memory. */
static cJSON *values_to_json(const Series *series)
{
    g_autoptr(GString) text = g_string_new(NULL);
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    for (unsigned i = 0, index = point_index(series, 0); i < series->observations->len; i++, index++) {
        g_string_append_c(text, i ? ',' : '[');
        for (; index < point_index(series, i); index++)
            g_string_append(text, "null,");
        double value = g_array_index(series->observations, Observation, i).value;
        g_string_append(text, g_ascii_formatd(digits, sizeof digits, "%.6g", value));
    }
    return cJSON_CreateRaw(g_string_append_c(text, ']')->str);
}

static cJSON *level_to_json(const Series *series, const Level *level)
{
    cJSON *json = cJSON_CreateObject();
    json_add_number(json, "first", point_index(series, level->start));
    json_add_number(json, "last", point_index(series, level->end - 1));
    json_add_number(json, "value", level->value);
    json_add_number(json, "low", level->low);
    json_add_number(json, "high", level->high);
    return json;
}

static cJSON *series_to_json(const Series *series)
{
    cJSON *json = cJSON_CreateObject();
    series_describe(series, json);
    json_add_number(json, "first", point_index(series, 0));
    cJSON_AddItemToObject(json, "values", values_to_json(series));
    cJSON *levels = cJSON_AddArrayToObject(json, "levels");
    for (unsigned i = 0; i < series->levels->len; i++)
        cJSON_AddItemToArray(levels, level_to_json(series, &g_array_index(series->levels, Level, i)));
    return json;
}

static cJSON *timeline_to_json(const Timeline *timeline)
{
    cJSON *json = cJSON_CreateObject();
    json_add_string(json, "name", timeline->name);
    json_add_string(json, "platform", timeline->platform);
    json_add_string(json, "machine", timeline->machine);
    cJSON *points = cJSON_AddArrayToObject(json, "points");
    for (unsigned i = 0; i < timeline->points->len; i++)
        cJSON_AddItemToArray(points, point_to_json(timeline->points->pdata[i]));
    cJSON *series = cJSON_AddArrayToObject(json, "series");
    for (unsigned i = 0; i < timeline->series->len; i++)
        cJSON_AddItemToArray(series, series_to_json(timeline->series->pdata[i]));
    return json;
}

char *dashboard_data(const History *history, const char *repository_url)
{
    g_autoptr(cJSON) json = cJSON_CreateObject();
    json_add_string(json, "repository", repository_url);
    cJSON *timelines = cJSON_AddArrayToObject(json, "timelines");
    for (unsigned i = 0; i < history->timelines->len; i++)
        cJSON_AddItemToArray(timelines, timeline_to_json(history->timelines->pdata[i]));

    /* With no "<" in it, nothing that serves or inlines the file can take a name for markup. */
    g_autofree char *printed = cJSON_PrintUnformatted(json);
    g_auto(GStrv) pieces = g_strsplit(printed, "<", -1);
    g_autofree char *escaped = g_strjoinv("\\u003c", pieces);
    return g_strconcat("window.benchbotHistory = ", escaped, ";\n", NULL);
}
