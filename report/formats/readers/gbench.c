/* Google Benchmark's JSON, CSV and console output. */
#include <math.h>
#include <string.h>

#include "report/formats/documents.h"
#include "report/formats/names.h"
#include "report/formats/numbers.h"
#include "report/formats/readers/gbench_runs.h"
#include "report/formats/readers/readers.h"
#include "report/formats/sheet.h"
#include "report/util/decimal.h"
#include "report/util/match.h"

static bool is_counter(const char *key)
{
    static const char *const fields[] = { "real_time",
                                          "cpu_time",
                                          "iterations",
                                          "threads",
                                          "repetitions",
                                          "repetition_index",
                                          "family_index",
                                          "per_family_instance_index",
                                          "name",
                                          "label",
                                          NULL };
    for (const char *const *field = fields; *field; field++)
        if (**field == *key && strcmp(*field, key) == 0)
            return false;
    return true;
}

/* Versions before 1.5 have no run_type. */
static const char *json_aggregate(const cJSON *entry)
{
    const char *type = json_string(entry, "run_type");
    if (!type)
        return NULL;
    return strcmp(type, "aggregate") == 0 ? json_string(entry, "aggregate_name") : "";
}

/* It gives no name, and the speed varies by the minute. */
static char *describe_processor(const cJSON *context)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%g CPUs", json_number(context, "num_cpus"));
    const cJSON *caches = json_member(context, "caches"), *cache = NULL;
    cJSON_ArrayForEach (cache, caches)
        if (text->len < LIMIT_NAME_BYTES)
            g_string_append_printf(text, "%s%g KiB", cache == caches->child ? " with caches of " : ", ",
                                   json_number(cache, "size") / 1024);
    return g_string_free(text, false);
}

static void read_json_entry(Source *source, const DocumentEntry *listed, void *runs)
{
    if (!source->results->processor && json_number(listed->context, "num_cpus") > 0)
        source->results->processor = describe_processor(listed->context);
    const cJSON *entry = listed->json;
    /* Two programs, or two places in one, can register the same name. */
    const char *program = json_string(listed->context, "executable");
    const cJSON *family = json_member(entry, "family_index");
    g_autoptr(GString) instance = g_string_new(program ? basename(program) : NULL);
    decimal_append_fixed(g_string_append_c(instance, ' '), family ? family->valueint : 0, 0);

    const char *unit = json_string(entry, "time_unit");
    GbenchRow row = {
        .name = document_require_string(source, entry, "name"),
        .aggregate = json_aggregate(entry),
        .instance = instance->str,
        .label = json_string(entry, "label"),
        .cpu_time = document_figure(entry, "cpu_time"),
        .time_unit = unit ? unit : "ns",
        .iterations = document_figure(entry, "iterations"),
    };
    if (cJSON_IsTrue(json_member(entry, "error_occurred"))) {
        row.status = STATUS_FAILED;
        row.reason = json_string(entry, "error_message");
    } else if (cJSON_IsTrue(json_member(entry, "skipped"))) {
        row.status = STATUS_SKIPPED;
        row.reason = json_string(entry, "skip_message");
    } else if (json_member(entry, "big_o") || json_member(entry, "rms")) {
        return;
    } else {
        row.real_time = document_require_number(source, entry, "real_time");
    }
    gbench_add_row(runs, &row);

    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, entry)
        if (cJSON_IsNumber(member) && member->string && is_counter(member->string))
            gbench_add_counter(runs, member->string, member->valuedouble, false);
}

static void read_json_rows(Source *source, GbenchRuns *runs)
{
    documents_read_list(source, &(DocumentList){ "benchmarks", "real_time", .read_entry = read_json_entry }, runs);
}

static void read_json(Source *source)
{
    gbench_read(source, read_json_rows, strstr(source->text, "\"run_type\"") != NULL);
}

const Reader gbench_json_reader = { .read = read_json, .marks = { "\"real_time\"" } };

static void read_csv_counter(GbenchRuns *runs, Sheet *sheet, unsigned column)
{
    g_autofree char *key = g_ascii_strdown(sheet_heading(sheet, column), -1);
    double value = NAN;
    const char *rest = number_scan(sheet_cell_at(sheet, (int)column), '.', &value);
    if (rest && !*rest && is_counter(key))
        gbench_add_counter(runs, g_str_has_suffix(key, "_per_second") ? key : sheet_heading(sheet, column),
                           sheet_number_at(sheet, (int)column, NULL), false);
}

static void read_csv_row(Source *source, Sheet *sheet, void *runs)
{
    const char *failed = sheet_cell(sheet, "error_occurred");
    const char *unit = sheet_cell(sheet, "time_unit");
    GbenchRow row = {
        .name = sheet_cell(sheet, "name"),
        .label = sheet_cell(sheet, "label"),
        .reason = sheet_cell(sheet, "error_message"),
        .time_unit = unit,
    };
    if (*row.reason || g_ascii_strcasecmp(failed, "true") == 0) {
        row.status = g_ascii_strcasecmp(failed, "false") == 0 ? STATUS_SKIPPED : STATUS_FAILED;
        gbench_add_row(runs, &row);
        return;
    }
    row.real_time = sheet_number(sheet, "real_time");
    row.cpu_time = sheet_number(sheet, "cpu_time");
    row.iterations = number_english(sheet_cell(sheet, "iterations"));
    bool is_title = !*unit && isnan(row.real_time);
    bool is_complexity =
        !(row.iterations > 0) && (g_str_has_suffix(row.name, "_BigO") || g_str_has_suffix(row.name, "_RMS"));
    if (is_title || is_complexity)
        return;
    if (unit_parse(unit).quantity != QUANTITY_TIME)
        source_fail(source, "'%s' is not a unit of time", unit);
    gbench_add_row(runs, &row);

    for (unsigned i = 0; i < sheet_width(sheet); i++)
        read_csv_counter(runs, sheet, i);
}

static void read_csv_rows(Source *source, GbenchRuns *runs)
{
    static const char *const required[] = { "name", "iterations", "real_time", "cpu_time", "time_unit", NULL };
    sheet_read(source, &(SheetLayout){ .required = required, .read_row = read_csv_row }, runs);
}

static void read_csv(Source *source)
{
    gbench_read(source, read_csv_rows, false);
}

const Reader gbench_csv_reader = {
    .read = read_csv, .marks = { "time_unit" }, .marks_ignore_case = true, .fails_only_when_sure = true
};

/* "2.5k", "138.5M/s", "4.1Gi/s", "12.5us". Older versions leave out the "i", though bytes are always binary. */
static void read_console_counter(GbenchRuns *runs, const char *name, const char *text)
{
    static const char prefixes[] = "fpnum kMGTP";
    char *suffix = NULL;
    double value = g_ascii_strtod(text, &suffix);
    if (suffix == text)
        return;
    const char *prefix = *suffix ? strchr(prefixes, *suffix == 'K' ? 'k' : *suffix) : NULL;
    if (prefix) {
        bool binary = suffix[1] == 'i' || strcmp(name, "bytes_per_second") == 0;
        value *= pow(binary ? 1024 : 1000, (double)(prefix - strchr(prefixes, ' ')));
    }
    gbench_add_counter(runs, name, value, g_str_has_suffix(suffix, "/s"));
}

/* Counters are "name=value", or with --benchmark_counters_tabular stand under `headings`. */
static void read_console_counters(GbenchRuns *runs, const char *text, char **headings)
{
    g_auto(GStrv) words = name_words(text);
    for (char **word = words; *word; word++) {
        char *equals = strchr(*word, '=');
        if (headings && *headings) {
            read_console_counter(runs, *headings++, *word);
        } else if (equals) {
            *equals = '\0';
            read_console_counter(runs, *word, equals + 1);
        }
    }
}

/* What follows the counters in `text`, which may be nothing. */
static char *find_label(char *text, char **headings)
{
    static Expression counter = {
        .source = "^[^\\s=]++=[-+]?(?:[\\d.]++(?:e[-+]?\\d++)?|inf|nan)[a-zA-Z]?i?(?:/?s|%)?(?:\\s|$)"
    };
    if (!line_is_short(text))
        return text + strlen(text);
    for (text += strspn(text, " \t"); *text; text += strspn(text, " \t")) {
        if (headings && *headings)
            headings++;
        else if (!g_regex_match(expression_regex(&counter), text, 0, NULL))
            break;
        text += strcspn(text, " \t");
    }
    return text;
}

static bool read_console_figures(GbenchRuns *runs, const char *line, char **headings)
{
    static Expression figures = {
        .source = "^\\s*+(.*?\\S)\\s++([\\d.e+]++) (\\S{0,2}s)\\s++([\\d.e+]++) \\3\\s++(\\d++)(\\s.*)?$",
    };
    g_auto(GStrv) match = expression_match(&figures, line);
    if (!match)
        return false;
    char *label = find_label(match[6], headings);
    GbenchRow row = {
        .name = match[1],
        .label = label,
        .iterations = number_english(match[5]),
        .real_time = number_english(match[2]),
        .cpu_time = number_english(match[4]),
        .time_unit = match[3],
    };
    row.real_step = number_step(match[2], row.real_time);
    row.cpu_step = number_step(match[4], row.cpu_time);
    gbench_add_row(runs, &row);
    *label = '\0';
    read_console_counters(runs, match[6], headings);
    return true;
}

static bool read_console_status(GbenchRuns *runs, const char *line)
{
    static Expression status = { .source = "^\\s*+(.*?\\S)\\s++(ERROR OCCURRED|SKIPPED): '(.*?)'?$" };
    g_auto(GStrv) match = expression_match(&status, line);
    if (!match)
        return false;
    GbenchRow row = { .name = match[1],
                      .status = *match[2] == 'E' ? STATUS_FAILED : STATUS_SKIPPED,
                      .reason = match[3] };
    gbench_add_row(runs, &row);
    return true;
}

/* A row has a time and a CPU time in one unit, whatever was printed into it. */
static void doubt_console_line(Source *source, const char *line)
{
    static Expression times = { .source = "^\\s*+(\\S++).*?\\s[\\d.,]++ ([num]?s)\\s{2,}+[\\d.,]++ \\2\\b" };
    g_auto(GStrv) match = line_is_short(line) ? expression_match(&times, line) : NULL;
    if (match)
        source_warn_unread(source, match[1]);
}

static void read_console_rows(Source *source, GbenchRuns *runs)
{
    static Expression header = { .source =
                                     "^\\s*+Benchmark\\s++Time\\s++CPU\\s++Iterations(?: UserCounters\\.\\.\\.)?(.*)" };
    g_auto(GStrv) headings = NULL;
    for (const char *line; (line = source_next_line(source));) {
        g_auto(GStrv) match = expression_match(&header, line);
        if (match) {
            g_strfreev(headings);
            headings = name_words(match[1]);
            continue;
        }
        bool was_read = read_console_figures(runs, line, headings) || (headings && read_console_status(runs, line));
        bool summarises = strstr(line, " %") || strstr(line, "_BigO ");
        if (!was_read && !summarises && headings && source_line_is_unfinished(source) && strstr(source->position, "  "))
            source_fail_on_line(source);
        else if (!was_read && headings)
            doubt_console_line(source, line);
    }
}

static void read_console(Source *source)
{
    gbench_read(source, read_console_rows, false);
}

const Reader gbench_console_reader = { .read = read_console, .marks = { "Iterations", " ns   ", " us   ", " ms   " } };
