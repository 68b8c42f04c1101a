#include "report/render/history_listing.h"

#include <math.h>

#include "report/model/report.h"
#include "report/render/figures.h"
#include "report/render/writer.h"

static const char *verdict_of(const Step *step)
{
    return verdict_names[step->worse ? VERDICT_REGRESSED : VERDICT_IMPROVED];
}

static char *time_of(const Point *point, const char *format)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(point->time);
    return time ? g_date_time_format(time, format) : g_strdup("");
}

static void write_step(Writer writer, const Series *series, const Step *step)
{
    double reference = figure_reference(step->before, step->after);
    g_autofree char *commit = g_strndup(step->point->commit ? step->point->commit : "unknown", 7);
    g_autofree char *day = time_of(step->point, "%F");
    g_autofree char *change = isnan(step->change) ? g_strdup("") : figure_change(step->change);
    write_own(writer, "    ");
    write_name(writer, commit);
    write_format(writer, "  %s  %-9s %7s  ", day, verdict_of(step), change);
    write_figure(writer, figure_value(step->before, series->unit, reference));
    write_own(writer, " → ");
    write_figure(writer, figure_value(step->after, series->unit, reference));
    write_own(writer, step->point->subject ? "  " : "");
    write_prose(writer, step->point->subject);
    write_own(writer, "\n");
}

static void write_in_brackets(Writer writer, const char *name)
{
    write_own(writer, name ? " [" : "");
    write_name(writer, name);
    write_own(writer, name ? "]" : "");
}

static void write_series(Writer writer, const Series *series, const StepAdvice *advice)
{
    write_own(writer, "  ");
    write_name(writer, series->suite);
    write_own(writer, series->suite ? ": " : "");
    write_name(writer, series->name);
    write_in_brackets(writer, series->metric);
    write_in_brackets(writer, g_strcmp0(series->method, "alternate") != 0 ? series->method : NULL);
    write_own(writer, "\n");
    for (unsigned i = 0; i < series_step_count(series); i++) {
        Step step = series_step(series, i);
        write_step(writer, series, &step);
        g_autofree char *line = advice ? advice->line_for(series, &step, advice->data) : NULL;
        write_own(writer, line ? "      " : "");
        write_name(writer, line);
        write_own(writer, line ? "\n" : "");
    }
}

static void write_timeline(Writer writer, const Timeline *timeline, const StepAdvice *advice)
{
    unsigned runs = timeline->points->len, listed = 0, steady = 0;
    write_name(writer, timeline->name);
    write_in_brackets(writer, timeline->platform);
    write_format(writer, ": %u run%s on ", runs, runs == 1 ? "" : "s");
    write_prose(writer, timeline->machine ? timeline->machine : "an unknown machine");
    write_own(writer, "\n");
    for (unsigned i = 0; i < timeline->series->len; i++) {
        const Series *series = timeline->series->pdata[i];
        if (!series->primary)
            continue;
        if (series_step_count(series) > 0) {
            write_series(writer, series, advice);
            listed++;
        } else {
            steady++;
        }
    }
    if (steady > 0)
        write_format(writer, "  No change found in %u %sbenchmark%s.\n", steady, listed ? "other " : "",
                     steady == 1 ? "" : "s");
}

char *history_to_text(const History *history, const StepAdvice *advice)
{
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < history->timelines->len; i++)
        write_timeline((Writer){ g_string_append(text, i ? "\n" : ""), DIALECT_PLAIN }, history->timelines->pdata[i],
                       advice);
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

void series_describe(const Series *series, cJSON *json)
{
    json_add_string(json, "suite", series->suite);
    json_add_string(json, "method", series->method);
    json_add_string(json, "name", series->name);
    json_add_string(json, "group", series->group);
    json_add_string(json, "metric", series->metric);
    cJSON_AddBoolToObject(json, "primary", series->primary);
    json_add_string(json, "unit", series->unit);
    json_add_string(json, "better", better_names[series->better]);
}

static cJSON *series_to_json(const Timeline *timeline, const Series *series)
{
    cJSON *json = cJSON_CreateObject();
    json_add_string(json, "baseline", timeline->name);
    json_add_string(json, "platform", timeline->platform);
    json_add_string(json, "machine", timeline->machine);
    series_describe(series, json);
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
