#include "report/render/history_json.h"

#include "report/model/report.h"

const char *change_verdict(const Change *change)
{
    return verdict_names[change->worse ? VERDICT_REGRESSED : VERDICT_IMPROVED];
}

char *point_time_text(const Point *point, const char *format)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(point->time);
    return time ? g_date_time_format(time, format) : g_strdup("");
}

void series_describe(const Series *series, cJSON *json)
{
    json_add_text(json, "suite", series->suite);
    json_add_string(json, "method", series->method);
    json_add_text(json, "name", series->name);
    json_add_text(json, "former_name", series->former_name);
    json_add_text(json, "group", series->group);
    json_add_text(json, "metric", series->metric);
    cJSON_AddBoolToObject(json, "primary", series->primary);
    json_add_text(json, "unit", series->unit);
    json_add_string(json, "better", better_names[series->better]);
    json_add_number(json, "runs", series->observations->len);
    cJSON_AddBoolToObject(json, "too_few_runs", series->levels->len == 0);
}

cJSON *change_describe(const Series *series, const Change *change, BisectLine bisect_line)
{
    cJSON *json = cJSON_CreateObject();
    g_autofree char *command = bisect_line(series, change);
    json_add_string(json, "kind", change_kind_names[change->kind]);
    json_add_number(json, "before", change->before);
    json_add_number(json, "after", change_after(change));
    json_add_number(json, "change", change_size(change));
    json_add_string(json, "check", change->check ? check_outcome_names[change->check] : NULL);
    json_add_string(json, "verdict", change_verdict(change));
    cJSON_AddBoolToObject(json, "one_commit", change_has_one_commit(change));
    if (change->commits != COMMITS_UNKNOWN)
        json_add_number(json, "commits", change->commits);
    if (change->runs > 0)
        json_add_number(json, "runs", change->runs);
    json_add_text(json, "bisect", command);
    return json;
}

static void add_point(cJSON *json, const Point *point)
{
    g_autofree char *date = point_time_text(point, "%FT%TZ");
    json_add_string(json, "commit", point->commit);
    json_add_string(json, "date", date);
    json_add_text(json, "subject", point->subject);
}

static void add_changes(cJSON *json, const char *key, const Series *series, const GArray *changes,
                        BisectLine bisect_line)
{
    cJSON *list = cJSON_AddArrayToObject(json, key);
    for (unsigned i = 0; i < changes->len; i++) {
        const Change *change = &g_array_index(changes, Change, i);
        cJSON *entry = change_describe(series, change, bisect_line);
        add_point(entry, change->point);
        json_add_string(entry, "previous_commit", change->previous->commit);
        cJSON_AddItemToArray(list, entry);
    }
}

static void add_values(cJSON *json, const Series *series, BisectLine bisect_line)
{
    unsigned last = series->observations->len - 1;
    const Observation *latest = series_observation(series, last);
    json_add_number(json, "value", series->levels->len > 0 ? levels_band(series->levels, last).value : latest->value);
    cJSON *latest_json = cJSON_AddObjectToObject(json, "latest");
    json_add_number(latest_json, "value", latest->value);
    add_point(latest_json, latest->point);

    add_changes(json, "changes", series, series->changes, bisect_line);
    add_changes(json, "doubts", series, series->doubts, bisect_line);
}

static cJSON *timeline_describe(const Timeline *timeline)
{
    cJSON *json = cJSON_CreateObject();
    json_add_text(json, "baseline", timeline->name);
    json_add_text(json, "platform", timeline->platform);
    json_add_text(json, "machine", timeline->machine);
    return json;
}

static cJSON *series_to_json(const Timeline *timeline, const Series *series, BisectLine bisect_line)
{
    cJSON *json = timeline_describe(timeline);
    series_describe(series, json);
    const Gap *gap = series_last_gap(series, timeline);
    json_add_string(json, "status", gap ? gap_kind_names[gap->kind] : "ok");
    if (gap) {
        json_add_text(json, "reason", gap->reason);
        add_point(cJSON_AddObjectToObject(json, "since"), gap->since);
    }
    if (series->observations->len > 0)
        add_values(json, series, bisect_line);
    return json;
}

static cJSON *mean_to_json(const Timeline *timeline, const Mean *mean)
{
    const MeanValue *latest = mean_latest(mean);
    cJSON *json = timeline_describe(timeline);
    json_add_text(json, "suite", mean->suite);
    json_add_text(json, "group", mean->group);
    json_add_number(json, "relative", latest->relative);
    json_add_number(json, "count", latest->members);
    return json;
}

char *history_to_json(const History *history, BisectLine bisect_line)
{
    g_autoptr(cJSON) json = cJSON_CreateObject();
    json_add_number(json, "schema", 1);
    cJSON *benchmarks = cJSON_AddArrayToObject(json, "benchmarks");
    cJSON *never_measured = cJSON_AddArrayToObject(json, "never_measured");
    cJSON *geomeans = cJSON_AddArrayToObject(json, "geomeans");
    for (unsigned i = 0; i < history->timelines->len; i++) {
        const Timeline *timeline = history->timelines->pdata[i];
        for (unsigned j = 0; j < timeline->series->len; j++) {
            const Series *series = timeline->series->pdata[j];
            cJSON_AddItemToArray(series->observations->len > 0 ? benchmarks : never_measured,
                                 series_to_json(timeline, series, bisect_line));
        }
        for (unsigned j = 0; j < timeline->means->len; j++)
            cJSON_AddItemToArray(geomeans, mean_to_json(timeline, &g_array_index(timeline->means, Mean, j)));
    }
    g_autofree char *printed = cJSON_Print(json);
    return g_strconcat(printed, "\n", NULL);
}
