/* SYCL-Bench's CSV, and the blocks of "key: value" lines that it prints. Both have the same keys. */
#include <math.h>
#include <string.h>

#include "report/formats/numbers.h"
#include "report/formats/readers/readers.h"
#include "report/formats/sheet.h"
#include "report/util/match.h"

/* One run: a row, or a block's fields. */
typedef struct {
    Sheet *row;
    const Params *fields;
} Run;

static const char *field(Run run, const char *key)
{
    const char *value = run.row ? sheet_cell(run.row, key) : params_get(run.fields, key);
    return value ? value : "";
}

static double figure(Run run, const char *key)
{
    return run.row ? sheet_number(run.row, key) : number_english(field(run, key));
}

/* Seconds, parted by spaces. The median of the harness is the upper middle sample, so it is only a fallback. */
static GArray *read_samples(Source *source, Run run, const char *timer)
{
    g_autofree char *key = g_strconcat(timer, "-samples", NULL);
    g_autofree char *list = g_strdelimit(g_strdelimit(g_strdup(field(run, key)), "\"", ' '), ",", '.');
    GArray *samples = g_array_new(false, false, sizeof(double));
    char *rest = list, *end = NULL;
    for (double sample; sample = g_ascii_strtod(rest, &end), end != rest; rest = end)
        g_array_append_val(samples, sample);
    if (!number_is_absent(g_strstrip(rest)))
        source_fail(source, "'%s' in %s is not a number", rest, key);

    g_autofree char *median_key = g_strconcat(timer, "-median", NULL);
    double median = samples->len == 0 ? figure(run, median_key) : NAN;
    if (!isnan(median))
        g_array_append_val(samples, median);
    return samples;
}

static void add_run(Source *source, const char *name, Run run, const char *error)
{
    static const char *const sizes[] = { "problem-size", "local-size" };
    g_autoptr(Params) params = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
        if (*field(run, sizes[i]))
            params_set(&params, sizes[i], field(run, sizes[i]));
    g_autofree char *platform = g_strconcat(field(run, "device-name"), field(run, "sycl-implementation"), NULL);
    Reading reading = { .family = name, .params = params, .instance = platform, .unit = "s", .timing.on_device = true };
    source_name_device(source, field(run, "device-name"));

    g_autoptr(GArray) run_times = read_samples(source, run, "run-time");
    g_autoptr(GArray) kernel_times = read_samples(source, run, "kernel-time");
    if (g_ascii_strcasecmp(field(run, "Verification"), "FAIL") == 0)
        reading.reason = "its verification failed";
    else if (run_times->len == 0)
        reading.reason = error ? error : "it ended without a time";
    reading.status = reading.reason ? STATUS_FAILED : STATUS_OK;
    source_add_samples(source, reading, run_times);
    if (reading.status == STATUS_OK && kernel_times->len > 0)
        source_add_samples(source, reading_for_metric(&reading, "kernel_time", "s"), kernel_times);
}

static void read_row(Source *source, Sheet *row, G_GNUC_UNUSED void *data)
{
    if (*sheet_cell(row, "Verification") || *sheet_cell(row, "problem-size"))
        add_run(source, sheet_cell(row, "Benchmark name"), (Run){ .row = row }, NULL);
}

static void read_csv(Source *source)
{
    static const char *const required[] = { "Benchmark name", "problem-size", NULL };
    sheet_read(source, &(SheetLayout){ .required = required, .read_row = read_row }, NULL);
}

const Reader sycl_bench_csv_reader = {
    .read = read_csv, .marks = { "problem-size" }, .marks_ignore_case = true, .fails_only_when_sure = true
};

/* Up to the verification, an error or the next title, which is left unread. */
static void read_block(Source *source, const char *name)
{
    static Expression pair = { .source = "^\\s*+([\\w -]++): (.*)" };
    g_autoptr(Params) fields = NULL;
    g_autofree char *error = NULL;
    const char *line = NULL;
    while (!error && !params_get(fields, "Verification") && (line = source_next_line(source))) {
        if (strstr(line, "* Results for ")) {
            source->next_line = source->position;
            break;
        }
        g_auto(GStrv) match = expression_match(&pair, line);
        if (match && strcasestr(match[1], "error"))
            error = g_strdup(line);
        else if (match)
            params_set(&fields, match[1], match[2]);
    }
    if (!line && !params_get(fields, "run-time-throughput"))
        source_fail(source, "the results for '%s' are cut off", name);
    add_run(source, name, (Run){ .fields = fields }, error);
}

static void read_console(Source *source)
{
    static Expression title = { .source = "^\\s*+\\*++ Results for (.*?[^* ]) *+\\*++$" };
    for (const char *line; (line = source_next_line(source));) {
        g_auto(GStrv) match = expression_match(&title, line);
        if (match)
            read_block(source, match[1]);
    }
}

const Reader sycl_bench_console_reader = { .read = read_console, .marks = { "problem-size: " } };
