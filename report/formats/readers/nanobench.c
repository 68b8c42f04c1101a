/* nanobench's JSON and CSV templates. Times are seconds for one iteration, however large its batch. */
#include <math.h>
#include <string.h>

#include "report/formats/documents.h"
#include "report/formats/readers/readers.h"
#include "report/formats/sheet.h"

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
    documents_read_list(source, &(DocumentList){ "results", "median(elapsed)", read_entry }, names);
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
