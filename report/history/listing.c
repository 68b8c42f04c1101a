#include "report/history/listing.h"

#include <math.h>

#include "report/model/json.h"
#include "report/model/report.h"
#include "report/render/figures.h"

static const char *verdict_of(const Step *step)
{
    return verdict_names[step->worse ? VERDICT_REGRESSED : VERDICT_IMPROVED];
}

static char *time_of(const Point *point, const char *format)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(point->time);
    return time ? g_date_time_format(time, format) : g_strdup("");
}

/* Whatever the names in it hold, it stays one line. */
G_GNUC_PRINTF(2, 3) static void add_line(GString *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *unchecked = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = g_utf8_make_valid(unchecked, -1);
    for (const char *c = g_strchomp(line); *c; c = g_utf8_next_char(c))
        g_string_append_unichar(text, g_unichar_iscntrl(g_utf8_get_char(c)) ? ' ' : g_utf8_get_char(c));
    g_string_append_c(text, '\n');
}

static void add_step(GString *text, const Series *series, const Step *step)
{
    double reference = figure_reference(step->before, step->after);
    g_autofree char *before = figure_value(step->before, series->unit, reference);
    g_autofree char *after = figure_value(step->after, series->unit, reference);
    g_autofree char *change = isnan(step->change) ? g_strdup("") : figure_change(step->change);
    g_autofree char *day = time_of(step->point, "%F");
    add_line(text, "    %-7.7s  %s  %-9s %7s  %s → %s  %s", step->point->commit ? step->point->commit : "-", day,
             verdict_of(step), change, before, after, step->point->subject ? step->point->subject : "");
}

static void add_series(GString *text, const Series *series)
{
    g_autoptr(GString) title = g_string_new(NULL);
    if (series->suite)
        g_string_append_printf(title, "%s: ", series->suite);
    g_string_append(title, series->name);
    if (series->metric)
        g_string_append_printf(title, " [%s]", series->metric);
    add_line(text, "  %s", title->str);
    for (unsigned i = 0; i < series_step_count(series); i++) {
        Step step = series_step(series, i);
        add_step(text, series, &step);
    }
}

static void add_timeline(GString *text, const Timeline *timeline)
{
    unsigned runs = timeline->points->len, listed = 0, steady = 0;
    g_autofree char *platform = timeline->platform ? g_strdup_printf(" (%s)", timeline->platform) : g_strdup("");
    add_line(text, "%s%s: %u run%s on %s", timeline->name, platform, runs, runs == 1 ? "" : "s",
             timeline->machine ? timeline->machine : "an unknown machine");
    for (unsigned i = 0; i < timeline->series->len; i++) {
        const Series *series = timeline->series->pdata[i];
        if (!series->primary)
            continue;
        if (series_step_count(series) > 0) {
            add_series(text, series);
            listed++;
        } else {
            steady++;
        }
    }
    if (steady > 0)
        add_line(text, "  No change found in %u %sbenchmark%s.", steady, listed ? "other " : "", steady == 1 ? "" : "s");
}

char *history_to_text(const History *history)
{
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < history->timelines->len; i++)
        add_timeline(g_string_append(text, i ? "\n" : ""), history->timelines->pdata[i]);
    return g_string_free(text, false);
}

static cJSON *step_to_json(const Step *step)
{
    cJSON *json = cJSON_CreateObject();
    g_autofree char *date = time_of(step->point, "%FT%TZ");
    json_add_string(json, "commit", step->point->commit);
    json_add_string(json, "previous_commit", step->previous->commit);
    json_add_string(json, "date", date);
    json_add_string(json, "subject", step->point->subject);
    json_add_number(json, "before", step->before);
    json_add_number(json, "after", step->after);
    json_add_number(json, "change", step->change);
    json_add_string(json, "verdict", verdict_of(step));
    return json;
}

static cJSON *series_to_json(const Timeline *timeline, const Series *series)
{
    cJSON *json = cJSON_CreateObject();
    json_add_string(json, "baseline", timeline->name);
    json_add_string(json, "platform", timeline->platform);
    json_add_string(json, "machine", timeline->machine);
    json_add_string(json, "suite", series->suite);
    json_add_string(json, "name", series->name);
    json_add_string(json, "group", series->group);
    json_add_string(json, "metric", series->metric);
    cJSON_AddBoolToObject(json, "primary", series->primary);
    json_add_string(json, "unit", series->unit);
    json_add_string(json, "better", better_names[series->better]);
    json_add_number(json, "runs", series->observations->len);
    json_add_number(json, "value", series_last_level(series)->value);
    cJSON *changes = cJSON_AddArrayToObject(json, "changes");
    for (unsigned i = 0; i < series_step_count(series); i++) {
        Step step = series_step(series, i);
        cJSON_AddItemToArray(changes, step_to_json(&step));
    }
    return json;
}

char *history_to_json(const History *history)
{
    g_autoptr(cJSON) json = cJSON_CreateObject();
    json_add_number(json, "schema", 1);
    cJSON *benchmarks = cJSON_AddArrayToObject(json, "benchmarks");
    for (unsigned i = 0; i < history->timelines->len; i++) {
        const Timeline *timeline = history->timelines->pdata[i];
        for (unsigned j = 0; j < timeline->series->len; j++)
            cJSON_AddItemToArray(benchmarks, series_to_json(timeline, timeline->series->pdata[j]));
    }
    g_autofree char *printed = cJSON_Print(json);
    return g_strconcat(printed, "\n", NULL);
}
