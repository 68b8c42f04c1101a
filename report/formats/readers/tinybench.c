/* Tinybench: `bench.table()` as console.table draws it or as JSON, and its tasks as JSON. */
#include "report/formats/readers/tinybench.h"

#include <math.h>
#include <string.h>

#include "report/formats/numbers.h"
#include "report/formats/readers/readers.h"
#include "report/formats/readers/spaces.h"
#include "report/formats/readers/titles.h"
#include "report/stats/summary.h"
#include "report/util/match.h"

#define THREW "it threw an error"

/* Each call is a sample. Where most end within one tick of the clock, the median is 0 and only the mean tells. */
static Timing timing_of_calls(double calls, double median_ns)
{
    return (Timing){ .iterations = calls, median_ns > 0 ? calls : 1, median_ns };
}

void tinybench_add_figures(Source *source, Reading reading, const cJSON *figures)
{
    g_autoptr(GArray) samples = g_array_new(false, false, sizeof(double));
    document_read_samples(json_member(figures, "samples"), samples);
    double median_ms = samples->len > 0 ? stats_median((const double *)samples->data, samples->len)
                                        : fmax(document_figure(figures, "p50"), document_figure(figures, "median"));
    double calls = fmax(document_figure(figures, "samplesCount"), document_figure(figures, "sampleCount"));
    double mean_ms = document_figure(figures, "mean");
    reading.unit = "ms";
    reading.mean = mean_ms;
    /* One pause makes "sd" ten times the median, so the spread is the margin that the harness shows. */
    reading.spread = document_figure(figures, "rme") / 100;
    reading.timing = timing_of_calls(fmax(calls, samples->len), 1e6 * median_ms);
    if (isnan(mean_ms)) {
        reading.status = STATUS_FAILED;
        reading.reason = "it has no figures, as when it throws";
    }
    if (median_ms > 0 && samples->len > 0)
        source_add_samples(source, reading, samples);
    else
        source_add_value(source, reading, median_ms > 0 ? median_ms : mean_ms);
}

/* A row is an object with a member for each heading, and the headings differ from version to version. */
static const cJSON *find_cell(const cJSON *row, const char *start)
{
    const cJSON *cell = NULL;
    cJSON_ArrayForEach (cell, row)
        if (cell->string && g_ascii_strncasecmp(cell->string, start, strlen(start)) == 0)
            return cell;
    return NULL;
}

static const char *cell_text(const cJSON *cell)
{
    const char *text = cJSON_GetStringValue(cell);
    return text ? text : "";
}

static double cell_number(const cJSON *cell)
{
    return cJSON_IsString(cell) ? number_english(cell_text(cell)) : cJSON_GetNumberValue(cell);
}

/* "470495 ± 7641" under "Latency med (ns)". */
static double cell_ns(const cJSON *cell)
{
    static Expression in_brackets = { .source = "\\((.+)\\)$" };
    g_auto(GStrv) unit = cell ? expression_match(&in_brackets, cell->string) : NULL;
    return unit ? cell_number(cell) * unit_factor(unit[1], "ns") : NAN;
}

static void read_row(Source *source, Titles *titles, const cJSON *row)
{
    const cJSON *median = find_cell(row, "Latency med"), *mean = find_cell(row, "Latency av");
    mean = mean ? mean : find_cell(row, "Average Time");
    const cJSON *shown = cell_ns(median) > 0 || !mean ? median : mean;
    const cJSON *error = find_cell(row, "Error"), *margin = find_cell(row, "Margin");
    const char *plus_minus = strstr(cell_text(margin ? margin : mean), "±");
    double value = cell_ns(shown);
    Reading reading = {
        .name = cell_text(find_cell(row, "Task name")),
        .unit = "ns",
        .spread = plus_minus ? number_spread(plus_minus, '.', value, "ns") : 0,
        .step = number_step(cell_text(shown), value),
        .timing = timing_of_calls(cell_number(find_cell(row, "Samples")), cell_ns(median)),
    };
    const char *state = cell_text(find_cell(row, "Remarks"));
    if (isnan(value) && *state) {
        reading.status = STATUS_SKIPPED;
        reading.reason = state;
    } else if (isnan(value) && (error || find_cell(row, "Stack") || g_str_equal(cell_text(shown), "NaN"))) {
        reading.status = STATUS_FAILED;
        reading.reason = *cell_text(error) ? cell_text(error) : THREW;
    } else if (isnan(value)) {
        source_fail(source, "'%s' has no latency; print bench.table() with its own columns", reading.name);
    }
    titles_add_row(titles, source, reading, value);
}

#define BAR "│"

/* The cell at the start of *text, which is moved past its bar; NULL when there is no bar. Node.js and Deno write a
 * string as JavaScript does, and Bun as it is. */
static char *take_cell(const char **text)
{
    const char *start = *text + strspn(*text, " "), *end = start;
    if (*start && strchr("'\"`", *start)) {
        for (end++; *end && *end != *start; end++)
            end += *end == '\\' && end[1];
        const char *bar = *end ? end + 1 + strspn(end + 1, " ") : end;
        if (g_str_has_prefix(bar, BAR)) {
            *text = bar + strlen(BAR);
            g_autofree char *escaped = g_strndup(start + 1, (size_t)(end - start - 1));
            g_autofree char *plain = g_strcompress(escaped);
            return g_utf8_make_valid(plain, -1);
        }
    }
    if (!(end = strstr(start, BAR)))
        return NULL;
    *text = end + strlen(BAR);
    return g_strchomp(g_strndup(start, (size_t)(end - start)));
}

static GPtrArray *split_cells(const char *line)
{
    GPtrArray *cells = g_ptr_array_new_with_free_func(g_free);
    const char *rest = strstr(line, BAR) + strlen(BAR);
    for (char *cell; cells->len < LIMIT_COLUMNS && (cell = take_cell(&rest));)
        g_ptr_array_add(cells, cell);
    return cells;
}

/* Bun lets a cell, such as an error's stack, run on over several lines. */
static GPtrArray *split_row(Source *source, const char *line, unsigned width)
{
    enum { MOST_LINES = 100 };
    const char *start = source->position;
    g_autoptr(GString) row = g_string_new(line);
    for (unsigned count = 0; line && count < MOST_LINES; count++) {
        g_autoptr(GPtrArray) cells = split_cells(row->str);
        if (cells->len >= width)
            return g_steal_pointer(&cells);
        line = source_next_line(source);
        line = line && !g_str_has_prefix(line, BAR) ? line : NULL;
        g_string_append_printf(row, "\n%s", line ? line : "");
    }
    source->position = start;
    source_fail_on_line(source);
    return NULL;
}

static void read_drawn_row(Source *source, Titles *titles, const GPtrArray *headings, const char *line)
{
    g_autoptr(GPtrArray) cells = split_row(source, line, headings->len);
    g_autoptr(cJSON) row = cJSON_CreateObject();
    for (unsigned i = 0; cells && i < headings->len; i++)
        if (*(const char *)cells->pdata[i])
            cJSON_AddStringToObject(row, headings->pdata[i], cells->pdata[i]);
    /* Before version 6, a task that has not run has a row and no name. */
    if (find_cell(row, "Task name"))
        read_row(source, titles, row);
}

static void read_tables(Source *source)
{
    static Expression heading = { .source = "(?i)" BAR " *+Task name *+" BAR };
    g_auto(Titles) titles = { 0 };
    g_autoptr(GPtrArray) headings = NULL;
    for (const char *line; (line = source_next_line(source));) {
        g_autofree char *copy = NULL;
        line = line_with_plain_spaces(line, &copy);
        g_auto(GStrv) is_heading = expression_match(&heading, line);
        if (is_heading) {
            g_clear_pointer(&headings, g_ptr_array_unref);
            headings = split_cells(line);
            titles_start_table(&titles, source);
        } else if (strstr(line, "└─")) {
            g_clear_pointer(&headings, g_ptr_array_unref);
        } else if (headings && strstr(line, BAR)) {
            read_drawn_row(source, &titles, headings, line);
        } else if (!headings && !strstr(line, "┌─")) {
            titles_note_line(&titles, line);
        }
    }
    if (headings)
        source_fail(source, "the table is cut off before its last line");
}

const Reader tinybench_table_reader = { .read = read_tables,
                                        .marks = { "Task name", "Task Name", "Task\u00a0" },
                                        .fails_only_when_sure = true };

/* Users write a task as { name, result } or as { name, ...result }. */
static const cJSON *result_of(const cJSON *task)
{
    return json_member(task, "result") ? json_member(task, "result") : task;
}

/* With a value or a unit it is in benchbot's own format or Bencher's, whatever else was copied into it. */
static bool is_task(const cJSON *task)
{
    const cJSON *result = result_of(task), *latency = json_member(result, "latency");
    if (json_member(task, "value") || json_member(task, "unit") || json_member(latency, "value"))
        return false;
    bool has_samples = cJSON_IsArray(json_member(result, "samples"));
    bool has_times = json_member(result, "mean") || latency;
    return (json_member(latency, "moe") && json_member(latency, "rme")) ||
           (has_times &&
            (cJSON_IsNumber(json_member(result, "period")) || (has_samples && json_member(result, "hz")))) ||
           (json_member(result, "state") && json_member(result, "runtimeVersion"));
}

static void read_task(Source *source, const cJSON *task)
{
    const cJSON *result = result_of(task), *error = json_member(result, "error");
    const cJSON *figures = json_member(result, "latency") ? json_member(result, "latency") : result;
    Reading reading = { .name = json_string(task, "name") ? json_string(task, "name") : task->string };
    if (!reading.name) {
        source_fail(source, "Tinybench's results have no names; write bench.tasks.map(({ name, result }) => "
                            "({ name, result }))");
        return;
    }
    source_number_duplicate(source, &reading);
    if (error && !cJSON_IsNull(error)) {
        reading.status = STATUS_FAILED;
        reading.reason = json_string(error, "message") ? json_string(error, "message") : THREW;
        source_add(source, reading);
    } else if (!json_member(figures, "mean")) {
        reading.status = STATUS_SKIPPED;
        reading.reason = json_string(result, "state") ? json_string(result, "state") : "it was not run";
        source_add(source, reading);
    } else {
        tinybench_add_figures(source, reading, figures);
    }
}

/* The user's script decides what the tasks are wrapped in. One that threw is known only by those beside it. */
static void read_node(Source *source, const cJSON *node, void *titles)
{
    if (is_task(node)) {
        read_task(source, node);
        return;
    }
    if (json_string(node, "Task name") || json_string(node, "Task Name")) {
        read_row(source, titles, node);
        return;
    }
    bool holds_tasks = false;
    const cJSON *child = NULL;
    cJSON_ArrayForEach (child, node)
        holds_tasks |= is_task(child);
    cJSON_ArrayForEach (child, node) {
        bool is_listed = cJSON_IsArray(node) && json_member(child, "name");
        if (holds_tasks && (is_listed || json_member(result_of(child), "error")))
            read_task(source, child);
        else
            read_node(source, child, titles);
    }
}

static void read_documents(Source *source)
{
    g_auto(Titles) titles = { 0 };
    documents_read(source, read_node, &titles);
}

const Reader tinybench_json_reader = {
    .read = read_documents,
    .marks = { "\"mean\"", "\"runtimeVersion\"", "\"Task name\"", "\"Task Name\"" },
    .fails_only_when_sure = true,
};
