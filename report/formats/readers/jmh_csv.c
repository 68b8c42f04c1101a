/* JMH's CSV. After a benchmark's row come its secondary results, as "METHOD:LABEL". */
#include <math.h>
#include <string.h>

#include "report/formats/numbers.h"
#include "report/formats/readers/jmh_names.h"
#include "report/formats/readers/readers.h"
#include "report/formats/sheet.h"
#include "report/stats/distributions.h"
#include "report/util/match.h"

#define PARAM_PREFIX "Param:"

typedef struct {
    JmhThreads *threads;
    GArray *medians;  /* of each benchmark's row, in order; NAN when it has none */
    unsigned reached; /* in the second pass */
} JmhSheet;

/* Not a total or a note that a spreadsheet has added. */
static bool is_result(Sheet *row)
{
    return *sheet_cell(row, "Mode") || *sheet_cell(row, "Unit");
}

/* Returns the row's method. *label is NULL in a benchmark's own row. */
static char *split_name(Sheet *row, const char **label)
{
    const char *name = sheet_cell(row, "Benchmark"), *colon = strchr(name, ':');
    *label = colon ? colon + 1 : NULL;
    return g_strndup(name, strcspn(name, ":"));
}

/* "p0.50", or in older versions "METHOD·p0.50". A group's members have medians too, under their own names. */
static bool is_median(const char *method, const char *label)
{
    static Expression median = { .source = "^(?:([^:]*?)(?:·|\\?))?p0[.,]50$" };
    g_auto(GStrv) match = expression_match(&median, label);
    const char *last_dot = strrchr(method, '.');
    return match && (!*match[1] || g_str_equal(match[1], last_dot ? last_dot + 1 : method));
}

/* A row's name depends on the threads of later ones, and in sample mode so does its value. */
static void survey_row(G_GNUC_UNUSED Source *source, Sheet *row, void *data)
{
    JmhSheet *sheet = data;
    const char *label = NULL;
    if (!is_result(row))
        return;
    g_autofree char *method = split_name(row, &label);
    jmh_threads_note(sheet->threads, method, sheet_number(row, "Threads"));
    const double none = NAN;
    if (!label)
        g_array_append_val(sheet->medians, none);
    else if (sheet->medians->len > 0 && is_median(method, label))
        g_array_index(sheet->medians, double, sheet->medians->len - 1) = sheet_number(row, "Score");
}

/* A parameter's cell is empty in the rows of benchmarks that do not have it. */
static Params *read_params(const Sheet *row)
{
    Params *params = NULL;
    for (unsigned column = 0; column < sheet_width(row); column++) {
        const char *heading = sheet_heading(row, column), *value = sheet_cell_at(row, (int)column);
        if (*value && g_ascii_strncasecmp(heading, PARAM_PREFIX, strlen(PARAM_PREFIX)) == 0) {
            const char *key = heading + strlen(PARAM_PREFIX);
            params_set(&params, key + strspn(key, " "), value);
        }
    }
    return params;
}

/* The error is half the mean's 99.9% confidence interval, from which the iterations' standard deviation follows. In
 * sample mode one pause makes that many times the median, so there the error itself is the spread. */
static double spread_of(Sheet *row, bool is_sampled)
{
    double error = sheet_number(row, "Score Error"), count = sheet_number(row, "Samples");
    return is_sampled || !isfinite(count) || count < 2 ? error
                                                       : error * sqrt(count) / student_critical(0.001, count - 1);
}

static void read_row(Source *source, Sheet *row, void *data)
{
    JmhSheet *sheet = data;
    const char *label = NULL;
    if (!is_result(row))
        return;
    g_autofree char *method = split_name(row, &label);
    g_auto(JmhBenchmark) benchmark = jmh_benchmark_init(method, sheet_cell(row, "Mode"), sheet_number(row, "Threads"),
                                                        read_params(row), sheet->threads);
    Reading reading = label ? jmh_reading_for_label(&benchmark.reading, label) : benchmark.reading;
    double score = sheet_number(row, "Score");
    reading.unit = sheet_cell(row, "Unit");
    reading.step = number_step(sheet_cell(row, "Score"), score);
    if (label) {
        if (isfinite(score))
            source_add_value(source, reading, score);
        return;
    }
    double median = g_array_index(sheet->medians, double, sheet->reached++);
    reading.spread = spread_of(row, median > 0) / score;
    if (score == 0) {
        reading.status = STATUS_SKIPPED;
        reading.reason = "the CSV rounds its score to 0; use another time unit, or -rf json";
    }
    source_add_value(source, reading, median > 0 ? median : score);
}

static void read_csv(Source *source)
{
    static const char *const required[] = { "Benchmark", "Mode", "Score", "Unit", NULL };
    g_autoptr(GHashTable) threads = jmh_threads_new();
    g_autoptr(GArray) medians = g_array_new(false, false, sizeof(double));
    JmhSheet sheet = { threads, medians, 0 };
    if (sheet_read(source, &(SheetLayout){ required, .read_row = survey_row }, &sheet) && !source->error)
        sheet_read(source, &(SheetLayout){ required, .read_row = read_row }, &sheet);
}

const Reader jmh_csv_reader = {
    .read = read_csv, .marks = { "Score Error" }, .marks_ignore_case = true, .fails_only_when_sure = true
};
