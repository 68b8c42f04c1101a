/* Any CSV or TSV, by the user's names for its columns. */
#include <math.h>
#include <string.h>

#include "report/formats/numbers.h"
#include "report/formats/readers/readers.h"
#include "report/formats/sheet.h"
#include "report/util/match.h"
#include "report/util/text.h"

typedef struct {
    Columns columns;        /* with the usual headings filled in */
    const Columns *given;   /* as configured */
    GHashTable *first_rows; /* the cells of each benchmark's first row, when there may be unnamed parameters */
} CsvReading;

static void require_column(Source *source, Sheet *row, const char *heading)
{
    if (!heading || sheet_column(row, heading) != NO_COLUMN)
        return;
    g_autofree const char **headings = g_new0(const char *, sheet_width(row) + 1);
    for (unsigned i = 0; i < sheet_width(row); i++)
        headings[i] = sheet_heading(row, i);
    g_autofree char *suggestion = text_suggestion(heading, headings);
    source_fail(source, "this row's header has no column '%.*s'; %s", (int)strcspn(heading, "|"), heading, suggestion);
}

static void require_given_columns(Source *source, Sheet *row, const Columns *given)
{
    for (char **heading = given->name; heading && *heading; heading++)
        require_column(source, row, *heading);
    for (char **heading = given->params; heading && *heading; heading++)
        require_column(source, row, *heading);
    const char *others[] = { given->value, given->unit, given->spread, given->group, given->status, given->reason };
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        require_column(source, row, others[i]);
}

static ResultStatus read_status(Source *source, const char *cell)
{
    static const char *const words[][10] = {
        [STATUS_OK] = { "", "ok", "pass", "passed", "success", "succeeded", "done", "true" },
        [STATUS_SKIPPED] = { "skip", "skipped", "ignored", "unsupported", "disabled", "n/a" },
        [STATUS_FAILED] = { "fail", "failed", "failure", "error", "timeout", "crash", "crashed", "false" },
    };
    g_autofree char *word = g_ascii_strdown(cell, -1);
    for (size_t status = 0; status < G_N_ELEMENTS(words); status++)
        if (g_strv_contains(words[status], word))
            return (ResultStatus)status;
    source_fail(source, "unknown status '%s'; expected ok, skipped or failed", cell);
    return STATUS_FAILED;
}

/* "time (ms)", "rate [MB/s]", "avg_ns" */
static char *unit_in_heading(const char *heading)
{
    static Expression unit = { .source = "(?i)[([]([^()[\\]]++)[)\\]]$|[_ ](ns|us|ms|s|secs?|seconds|bytes)$" };
    g_auto(GStrv) match = expression_match(&unit, heading);
    return match ? g_strconcat(match[1], match[2], NULL) : NULL;
}

static const char *cell_or_null(Sheet *row, const char *heading)
{
    const char *cell = sheet_cell(row, heading);
    return *cell ? cell : NULL;
}

static char *read_name(Sheet *row, char **headings)
{
    GString *name = g_string_new(NULL);
    for (; *headings; headings++)
        if (cell_or_null(row, *headings))
            g_string_append_printf(name, "%s%s", name->len > 0 ? "/" : "", sheet_cell(row, *headings));
    return g_string_free(name, false);
}

/* Rows of one name are samples. If they differ in more than measurements, a parameter may have been overlooked. */
static void doubt_repeat(Source *source, Sheet *row, CsvReading *csv, const char *name)
{
    char **first = g_hash_table_lookup(csv->first_rows, name);
    if (!first) {
        first = g_new0(char *, sheet_width(row) + 1);
        for (unsigned i = 0; i < sheet_width(row); i++)
            first[i] = g_strdup(sheet_cell_at(row, (int)i));
        g_hash_table_insert(csv->first_rows, g_strdup(name), first);
    }
    const Columns *columns = &csv->columns;
    const char *used[] = { columns->value, columns->unit, columns->spread, columns->status, columns->reason };
    for (int i = 0; first[i] && i < (int)sheet_width(row); i++) {
        bool matters = strcmp(first[i], sheet_cell_at(row, i)) != 0 && !strpbrk(first[i], ".,");
        for (size_t j = 0; matters && j < G_N_ELEMENTS(used); j++)
            matters = i != sheet_column(row, used[j]);
        if (!matters)
            continue;
        texts_add(source->results->warnings,
                  "rows of one name that differ in '%s' were taken as repeats; if it is a parameter, list it "
                  "under 'columns: params'",
                  sheet_heading(row, (unsigned)i));
        source->results->is_partial = true;
        g_clear_pointer(&csv->first_rows, g_hash_table_unref);
        return;
    }
}

static void add_figure(Source *source, Sheet *row, const Columns *columns, Reading reading)
{
    int column = sheet_column(row, columns->value), spread = sheet_column(row, columns->spread);
    const char *suffix = NULL;
    double value = sheet_number_at(row, column, &suffix);

    reading.unit = cell_or_null(row, columns->unit);
    if (!reading.unit)
        reading.unit = source->settings->unit;
    g_autofree char *heading_unit = NULL;
    if (!reading.unit && column != NO_COLUMN)
        reading.unit = heading_unit = unit_in_heading(sheet_heading(row, (unsigned)column));

    reading.unit = number_unit(source, suffix, reading.unit);

    const char *spread_text = sheet_cell_at(row, spread);
    char decimal = sheet_decimal_mark(row, spread);
    if (!number_is_absent(spread_text) && isnan(number_spread(spread_text, decimal, 1, reading.unit)))
        sheet_number_at(row, spread, NULL);
    reading.spread = number_spread(spread_text, decimal, value, reading.unit);
    source_add_printed(source, reading, sheet_cell_at(row, column), value);
}

static void read_row(Source *source, Sheet *row, void *data)
{
    CsvReading *csv = data;
    const Columns *columns = &csv->columns;
    require_given_columns(source, row, csv->given);
    g_autofree char *family = read_name(row, columns->name);
    g_autoptr(Params) params = NULL;
    for (char **heading = columns->params; heading && *heading; heading++)
        if (cell_or_null(row, *heading))
            params_set(&params, *heading, sheet_cell(row, *heading));
    Reading reading = {
        .family = family,
        .group = cell_or_null(row, columns->group),
        .instance = cell_or_null(row, columns->group),
        .params = params,
        .status = read_status(source, sheet_cell(row, columns->status)),
        .reason = cell_or_null(row, columns->reason),
    };
    if (reading.status == STATUS_OK)
        add_figure(source, row, columns, reading);
    else
        source_add(source, reading);
    if (g_ascii_strcasecmp(family, "total") == 0)
        texts_add(source->results->warnings,
                  "the row 'total' was read as a benchmark; if it sums the others, ignore it by a rule");
    if (csv->first_rows)
        doubt_repeat(source, row, csv, family);
}

static void say_what_is_missing(Source *source, Sheet *row, void *required)
{
    for (const char **heading = required; *heading; heading++)
        require_column(source, row, *heading);
}

static char *or_usual(char *heading, const char *usual)
{
    return heading ? heading : (char *)usual;
}

static void read_csv(Source *source)
{
    static const char *const usual_name[] = { "name|benchmark", NULL };
    static const Columns none = { 0 };
    const Columns *given = source->settings->columns ? source->settings->columns : &none;
    CsvReading csv = {
        .given = given,
        .columns = {
            .name = given->name && given->name[0] ? given->name : (char **)usual_name,
            .params = given->params,
            .value = or_usual(given->value, "value"),
            .unit = or_usual(given->unit, "unit|units"),
            .spread = or_usual(given->spread, "range|stddev"),
            .group = or_usual(given->group, "group"),
            .status = or_usual(given->status, "status"),
            .reason = or_usual(given->reason, "reason"),
        },
        .first_rows = given->params ? NULL : g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_strfreev),
    };
    const char *required[] = { csv.columns.value, csv.columns.name[0], NULL };
    bool found = sheet_read(
        source, &(SheetLayout){ .required = required, .may_group_digits = true, .read_row = read_row }, &csv);
    if (!found && (given->name || given->value || source->settings->format)) {
        g_autofree char *either = g_strconcat(required[0], "|", required[1], NULL);
        const char *near_miss[] = { either, NULL };
        sheet_read(source, &(SheetLayout){ .required = near_miss, .read_row = say_what_is_missing }, required);
    }
    g_clear_pointer(&csv.first_rows, g_hash_table_unref);
}

const Reader csv_reader = { .read = read_csv, .fails_only_when_sure = true };
