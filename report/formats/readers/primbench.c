/* primbench's JSON and CSV. Its times are of the measuring, not of a call, so the result is the throughput. */
#include <math.h>

#include "report/formats/documents.h"
#include "report/formats/names.h"
#include "report/formats/readers/readers.h"
#include "report/formats/sheet.h"

typedef struct {
    const char *algorithm; /* NULL in the CSV */
    const char *name;      /* "type: char, size: 8" */
    double bytes_per_second;
    double items_per_second;
    double noise_percent;
} Specialization;

static void add_specialization(Source *source, Specialization found)
{
    g_autoptr(Params) params = NULL;
    name_read_pairs(found.name, ", ", ": ", &params);
    g_autofree char *name = found.algorithm ? g_strconcat(found.algorithm, "/", found.name, NULL) : NULL;
    const char *family = found.algorithm ? found.algorithm : "primbench";
    Reading reading = {
        .name = name ? name : found.name,
        .family = family,
        .group = family,
        .params = params,
        .unit = "bytes_per_second",
        .spread = found.noise_percent / 100,
        .timing.on_device = true,
    };
    source_add_value(source, reading, found.bytes_per_second);
    source_add_counter(source, &reading, "items_per_second", found.items_per_second);
}

static void read_entry(Source *source, const DocumentEntry *entry, G_GNUC_UNUSED void *data)
{
    const char *human_name = json_string(entry->json, "human_name");
    const cJSON *general = json_member(entry->context, "general");
    source_name_device(source, json_string(json_member(general, "gpu"), "name"));
    source_name_device(source, json_string(general, "gpu_name"));
    Specialization found = {
        .algorithm = json_string(general, "algorithm"),
        .name = human_name ? human_name : document_require_string(source, entry->json, "name"),
        .bytes_per_second = document_require_number(source, entry->json, "bytes_per_second"),
        .items_per_second = document_figure(entry->json, "items_per_second"),
        .noise_percent = document_figure(entry->json, "noise_percent"),
    };
    add_specialization(source, found);
}

static void read_json(Source *source)
{
    documents_read_list(source, &(DocumentList){ "specializations", "name", .read_entry = read_entry }, NULL);
}

const Reader primbench_json_reader = { .read = read_json, .marks = { "\"specializations\"" } };

static void read_row(Source *source, Sheet *row, G_GNUC_UNUSED void *data)
{
    Specialization found = {
        .name = sheet_cell(row, "name"),
        .bytes_per_second = sheet_number(row, "bytes_per_second"),
        .items_per_second = sheet_number(row, "items_per_second"),
        .noise_percent = sheet_number(row, "noise_percent"),
    };
    if (*found.name || !isnan(found.bytes_per_second))
        add_specialization(source, found);
}

static void read_csv(Source *source)
{
    static const char *const required[] = { "name", "bytes_per_second", "noise_percent", NULL };
    sheet_read(source, &(SheetLayout){ .required = required, .read_row = read_row }, NULL);
}

const Reader primbench_csv_reader = {
    .read = read_csv, .marks = { "noise_percent" }, .marks_ignore_case = true, .fails_only_when_sure = true
};
