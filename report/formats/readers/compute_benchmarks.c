/* Intel's compute-benchmarks, with --csv or as its aligned table. */
#include <math.h>
#include <string.h>

#include "report/formats/names.h"
#include "report/formats/numbers.h"
#include "report/formats/readers/readers.h"
#include "report/formats/sheet.h"
#include "report/util/match.h"
#include "report/util/text.h"

typedef struct {
    const char *name;   /* "Test(key=value key=value)" */
    const char *status; /* a word such as NO_SUPPORT in place of the figures, or NULL */
    double median;
    double spread;
    const char *label; /* "[us]", "bw [GB/s]", "hw instructions [count]" */
    bool on_device;
} Row;

/* A test can have rows under several labels, in any order. So a first pass finds the primary one of each. */
typedef struct {
    GHashTable *primary_labels;
    bool is_first_pass;
} Passes;

static void choose_label(Passes *passes, Row row)
{
    const char *known = g_hash_table_lookup(passes->primary_labels, row.name);
    if (!known || (strstr(known, "[count]") && !strstr(row.label, "[count]")))
        g_hash_table_insert(passes->primary_labels, g_strdup(row.name), g_strdup(row.label));
}

static ResultStatus status_of(const char *word)
{
    return strstr(word, "ERROR") || strstr(word, "FAIL") ? STATUS_FAILED : STATUS_SKIPPED;
}

static void add_row(Source *source, Passes *passes, Row row)
{
    if (passes->is_first_pass) {
        if (!row.status)
            choose_label(passes, row);
        return;
    }
    g_autofree char *family = g_strndup(row.name, strcspn(row.name, "("));
    const char *bracket = row.name + strlen(family);
    g_autofree char *list =
        *bracket && g_str_has_suffix(bracket, ")") ? g_strndup(bracket + 1, strlen(bracket) - 2) : g_strdup("");
    g_autoptr(Params) params = NULL;
    name_read_pairs(list, " ", "=", &params);
    Reading reading = { .name = row.name, .family = family, .group = family, .params = params, .spread = row.spread };
    if (row.status) {
        reading.status = status_of(row.status);
        reading.reason = row.status;
        source_add(source, reading);
        return;
    }

    static Expression unit = { .source = "\\[([^[\\]]++)\\]$" };
    g_auto(GStrv) match = expression_match(&unit, row.label);
    if (!match) {
        source_fail(source, "the row is cut off: it ends without a unit such as '[us]'");
        return;
    }
    reading.unit = match[1];
    reading.timing.on_device = row.on_device;
    reading.secondary = g_strcmp0(g_hash_table_lookup(passes->primary_labels, row.name), row.label) != 0;
    reading.metric = reading.secondary ? row.label : NULL;
    source_add_value(source, reading, row.median);
}

static void read_in_passes(Source *source, void (*read)(Source *, Passes *))
{
    g_autoptr(GHashTable) primary_labels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    read(source, &(Passes){ primary_labels, true });
    g_clear_error(&source->error);
    source_rewind(source);
    read(source, &(Passes){ primary_labels, false });
}

static void read_csv_row(Source *source, Sheet *sheet, void *passes)
{
    const char *median = sheet_cell(sheet, "Median");
    int deviation = sheet_column(sheet, "StdDev");
    /* The header may lack the label's column. */
    Row row = { .name = sheet_cell(sheet, "TestCase"), .label = sheet_cell_at(sheet, sheet_column(sheet, "Type") + 1) };
    row.on_device = strstr(sheet_cell(sheet, "Type"), "GPU");
    if (g_ascii_isupper(*median)) {
        row.status = median;
    } else {
        row.median = sheet_number(sheet, "Median");
        row.spread = number_spread(sheet_cell_at(sheet, deviation), sheet_decimal_mark(sheet, deviation), 1, NULL);
    }
    /* A blank row announces a test that has begun. */
    if (*median)
        add_row(source, passes, row);
}

static void read_csv_pass(Source *source, Passes *passes)
{
    static const char *const required[] = { "TestCase", "Median", "StdDev", "Type", NULL };
    sheet_read(source, &(SheetLayout){ .required = required, .unnamed_columns = 1, .read_row = read_csv_row }, passes);
}

static void read_csv(Source *source)
{
    read_in_passes(source, read_csv_pass);
}

const Reader compute_benchmarks_csv_reader = {
    .read = read_csv, .marks = { "TestCase" }, .marks_ignore_case = true, .fails_only_when_sure = true
};

static void read_console_pass(Source *source, Passes *passes)
{
    static Expression figures = {
        .source = "^\\s*+(\\w++\\([^)]*+\\))?\\s*+(?:([A-Z_]{4,}+(?: \\(API\\))?)|"
                  "\\S++\\s++(\\S++)\\s++(\\S++)\\s++\\S++\\s++\\S++\\s++\\[\\w++\\]\\s++(.*))$",
    };
    g_autofree char *name = NULL;
    for (const char *line; (line = source_next_line(source));) {
        g_auto(GStrv) match = expression_match(&figures, line);
        if (!match && name && strpbrk(line, "(.") && source_line_is_unfinished(source))
            source_fail_on_line(source);
        /* A test's further rows have no name. */
        if (!match || (!*match[1] && (!name || *match[2])))
            continue;
        if (*match[1]) {
            text_replace(&name, g_strdup(match[1]));
        }
        Row row = {
            .name = name,
            .status = *match[2] ? match[2] : NULL,
            .median = number_english(match[3]),
            .spread = number_english(match[4]) / 100,
            .label = match[5],
            .on_device = strstr(line, "[GPU]"),
        };
        add_row(source, passes, row);
    }
}

static void read_console(Source *source)
{
    read_in_passes(source, read_console_pass);
}

const Reader compute_benchmarks_console_reader = { .read = read_console,
                                                   .marks = { "TestCase   ", "[CPU] ", "[GPU] " } };
