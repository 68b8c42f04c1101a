/* nanobench's JSON and CSV templates, whose times are for one iteration however large its batch, and its table. */
#include <math.h>
#include <string.h>

#include "report/formats/documents.h"
#include "report/formats/numbers.h"
#include "report/formats/readers/readers.h"
#include "report/formats/sheet.h"
#include "report/util/match.h"

/* "benchmark" is the title of a Bench that was given none. */
static const char *own_title(const char *title)
{
    return title && *title && !g_str_equal(title, "benchmark") ? title : NULL;
}

/* A benchmark is its title and its name. Where the title only repeats the name, as one that lists its contenders does,
 * the name is enough, unless another title has that name too. So the text is read twice. */
typedef struct {
    bool is_surveying;
    GHashTable *titles; /* from each name to its title; to NULL when it has several */
} Names;

/* NULL during the survey. */
static char *name_family(Names *names, const char *title, const char *name)
{
    title = own_title(title) ? title : "";
    if (names->is_surveying) {
        void *earlier = NULL;
        bool is_shared =
            g_hash_table_lookup_extended(names->titles, name, NULL, &earlier) && g_strcmp0(earlier, title) != 0;
        g_hash_table_insert(names->titles, g_strdup(name), is_shared ? NULL : g_strdup(title));
        return NULL;
    }
    bool is_enough = !*title || (strstr(title, name) && g_hash_table_lookup(names->titles, name));
    return is_enough ? g_strdup(name) : g_strconcat(title, "/", name, NULL);
}

static void read_twice(Source *source, void (*read)(Source *source, Names *names))
{
    g_autoptr(GHashTable) titles = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    read(source, &(Names){ true, titles });
    /* A fault will be met again, after the rows that show whose text this is. */
    g_clear_error(&source->error);
    read(source, &(Names){ false, titles });
}

/* A counter that the machine does not offer is 0. */
static void add_counter(Source *source, const Reading *benchmark, const char *metric, double value)
{
    source_add_metric(source, benchmark, metric, NULL, value > 0 ? value : NAN);
}

static void read_entry(Source *source, const DocumentEntry *entry, void *names)
{
    const cJSON *result = entry->json, *measurement = NULL;
    const char *title = json_string(result, "title");
    g_autofree char *family = name_family(names, title, document_require_string(source, result, "name"));
    if (!family)
        return;
    g_autoptr(Params) params = NULL;
    if (document_figure(result, "complexityN") > 0) {
        g_autofree char *size = g_strdup_printf("%.0f", document_figure(result, "complexityN"));
        params_set(&params, "n", size);
    }
    Reading reading = { .family = family, .group = own_title(title), .params = params, .unit = "s" };
    source_number_duplicate(source, &reading);
    reading.spread = document_figure(result, "medianAbsolutePercentError(elapsed)");

    g_autoptr(GArray) samples = g_array_new(false, false, sizeof(double));
    cJSON_ArrayForEach (measurement, json_member(result, "measurements")) {
        double elapsed = document_require_number(source, measurement, "elapsed");
        g_array_append_val(samples, elapsed);
        reading.timing.iterations += document_figure(measurement, "iterations");
    }
    double median = document_require_number(source, result, "median(elapsed)");
    if (samples->len == 0)
        g_array_append_val(samples, median);
    reading.timing.sample_ns = 1e9 * median * reading.timing.iterations / samples->len;
    source_add_samples(source, reading, samples);
    add_counter(source, &reading, "instructions", document_figure(result, "median(instructions)"));
    add_counter(source, &reading, "cycles", document_figure(result, "median(cpucycles)"));
    add_counter(source, &reading, "branches", document_figure(result, "median(branchinstructions)"));
    add_counter(source, &reading, "branch_misses", document_figure(result, "median(branchmisses)"));
}

static void read_entries(Source *source, Names *names)
{
    documents_read_list(source, &(DocumentList){ "results", "median(elapsed)", .read_entry = read_entry }, names);
}

static void read_json(Source *source)
{
    read_twice(source, read_entries);
}

const Reader nanobench_json_reader = { .read = read_json,
                                       .marks = { "\"median(elapsed)\"" },
                                       .fails_only_when_sure = true };

/* The CSV lacks complexityN, so only the batch can tell apart the sizes of one name. */
static void read_row(Source *source, Sheet *row, void *names)
{
    const char *title = sheet_cell(row, "title");
    g_autofree char *name = name_family(names, title, sheet_cell(row, "name"));
    if (!name)
        return;
    Reading reading = { .name = name,
                        .group = own_title(title),
                        .instance = sheet_cell(row, "batch"),
                        .unit = "s",
                        .spread = sheet_number(row, "error %") };
    source_add_value(source, reading, sheet_number(row, "elapsed"));
    add_counter(source, &reading, "instructions", sheet_number(row, "instructions"));
    add_counter(source, &reading, "branches", sheet_number(row, "branches"));
    add_counter(source, &reading, "branch_misses", sheet_number(row, "branch misses"));
}

static void read_rows(Source *source, Names *names)
{
    static const char *const required[] = { "title", "name", "batch", "elapsed", "error %", NULL };
    sheet_read(source, &(SheetLayout){ required, .read_row = read_row }, names);
}

static void read_csv(Source *source)
{
    read_twice(source, read_rows);
}

const Reader nanobench_csv_reader = {
    .read = read_csv, .marks = { "error %" }, .marks_ignore_case = true, .fails_only_when_sure = true
};

/* NULL when the table has no column whose heading starts so. */
static const char *table_cell(char *const *headings, char *const *cells, const char *start)
{
    for (; headings[1]; headings++, cells++)
        if (g_str_has_prefix(*headings, start))
            return *cells;
    return NULL;
}

/* The last heading is the title. The time is for one unit of a batch, and stands two columns before "err%". */
static void read_table_row(Source *source, Names *names, char *const *headings, char *const *cells)
{
    static const char *const counters[][2] = { { "ins/", "instructions" },
                                               { "cyc/", "cycles" },
                                               { "bra/", "branches" } };
    static Expression quoted = { .source = "^(?::\\w++: )?`(.*)`(?: \\(.*\\))?\\s*+\\|?$" };
    unsigned count = g_strv_length((char **)headings), error = 2;
    while (error < count && !g_str_equal(headings[error], "err%"))
        error++;
    g_auto(GStrv) match =
        error < count && g_strv_length((char **)cells) == count ? expression_match(&quoted, cells[count - 1]) : NULL;
    if (!match) {
        source_fail_on_line(source);
        return;
    }
    g_autofree char *family = name_family(names, headings[count - 1], match[1]);
    if (!family)
        return;
    g_autoptr(Params) params = NULL;
    const char *size = table_cell(headings, cells, "complexityN"), *time = cells[error - 2];
    g_autofree char *digits = size ? g_strdup_printf("%.0f", number_english(size)) : NULL;
    if (size)
        params_set(&params, "n", digits);
    g_autofree char *unit = g_strndup(headings[error - 2], strcspn(headings[error - 2], "/"));
    Reading reading = { .family = family,
                        .group = own_title(headings[count - 1]),
                        .params = params,
                        .unit = unit,
                        .spread = number_english(cells[error]) / 100 };
    /* It is "-" for a benchmark that was optimised away. */
    if (isnan(number_english(time)) && !number_is_absent(time))
        source_fail_on_line(source);
    source_number_duplicate(source, &reading);
    source_add_printed(source, reading, time, number_english(time));
    for (size_t i = 0; i < G_N_ELEMENTS(counters); i++) {
        const char *cell = table_cell(headings, cells, counters[i][0]);
        add_counter(source, &reading, counters[i][1], cell ? number_english(cell) : NAN);
    }
}

static char **split_row(const char *line, int most)
{
    char **cells = g_strsplit(line + 1, "|", most);
    for (char **cell = cells; *cell; cell++)
        g_strstrip(*cell);
    return cells;
}

static void read_table_rows(Source *source, Names *names)
{
    g_auto(GStrv) headings = NULL;
    source_rewind(source);
    for (const char *line; (line = source_next_line(source));) {
        if (*line == '|' && strstr(line, " err% |") && strstr(line, " total | ")) {
            g_autofree char *figures = g_strndup(line, (size_t)(strstr(line, " total | ") - line));
            g_auto(GStrv) before_title = split_row(figures, -1);
            g_strfreev(headings);
            headings = split_row(line, (int)g_strv_length(before_title) + 1);
        } else if (*line == '|' && strstr(line, " coefficient |")) {
            g_clear_pointer(&headings, g_strfreev);
        } else if (*line == '|' && headings && !strchr("-:", line[1])) {
            g_auto(GStrv) cells = split_row(line, (int)g_strv_length(headings));
            read_table_row(source, names, headings, cells);
        }
    }
}

static void read_table(Source *source)
{
    read_twice(source, read_table_rows);
}

const Reader nanobench_table_reader = { .read = read_table, .marks = { " err% |" }, .fails_only_when_sure = true };
