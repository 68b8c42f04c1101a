/* The table of TVM's Hexagon benchmarks. Columns that are not TVM's own are the parameters. */
#include <string.h>

#include "report/formats/names.h"
#include "report/formats/readers/readers.h"
#include "report/formats/sheet.h"

static bool is_param(const char *heading)
{
    static const char *const own[] = { "basic_kernel", "row_status", "host_files_dir_path", "comments", NULL };
    return !g_strv_contains(own, heading) && !g_str_has_prefix(heading, "timings_");
}

static void add_param(Params **params, const char *heading, const char *value)
{
    g_autofree char *key = g_ascii_strdown(heading, -1);
    if (*value && is_param(key) && !params_get(*params, key))
        params_set(params, key, value);
}

/* Some are only in the name of the run's folder: ".../dtype:int8-shape:16_128". */
static Params *read_params(Sheet *row)
{
    Params *params = NULL;
    for (unsigned i = 0; i < sheet_width(row); i++)
        add_param(&params, sheet_heading(row, i), sheet_cell_at(row, (int)i));

    g_autofree char *folder = g_path_get_basename(sheet_cell(row, "host_files_dir_path"));
    g_autoptr(Params) from_folder = NULL;
    if (strchr(folder, ':'))
        name_read_pairs(folder, "-", ":", &from_folder);
    for (unsigned i = 0; i < params_count(from_folder); i++)
        add_param(&params, params_at(from_folder, i)->key, params_at(from_folder, i)->value);
    return params;
}

static void read_row(Source *source, Sheet *row, G_GNUC_UNUSED void *data)
{
    const char *status = sheet_cell(row, "row_status");
    const char *kernel = sheet_cell(row, "basic_kernel");
    g_autoptr(Params) params = read_params(row);
    Reading reading = {
        .family = *kernel ? kernel : "kernel", .params = params, .unit = "us", .timing.on_device = true
    };
    if (g_ascii_strcasecmp(status, "SUCCESS") == 0) {
        reading.spread = sheet_number(row, "timings_stddev_usecs") / sheet_number(row, "timings_mean_usecs");
        source_add_value(source, reading, sheet_number(row, "timings_median_usecs"));
    } else if (g_ascii_strcasecmp(status, "SKIP") == 0 || g_ascii_strcasecmp(status, "FAIL") == 0) {
        reading.status = g_ascii_toupper(*status) == 'S' ? STATUS_SKIPPED : STATUS_FAILED;
        reading.reason = sheet_cell(row, "comments");
        source_add(source, reading);
    } else if (*status || params) {
        source_fail(source, "unknown row_status '%s'; expected SUCCESS, SKIP or FAIL", status);
    }
}

static void read_tvm(Source *source)
{
    static const char *const required[] = { "row_status", "timings_median_usecs", NULL };
    sheet_read(source, &(SheetLayout){ .required = required, .read_row = read_row }, NULL);
}

const Reader tvm_reader = {
    .read = read_tvm, .marks = { "row_status" }, .marks_ignore_case = true, .fails_only_when_sure = true
};
