/* oneDNN's benchdnn. Its rows have commas but are not CSV, and their columns come from the last template line. */
#include <math.h>
#include <string.h>

#include "report/formats/names.h"
#include "report/formats/readers/readers.h"
#include "report/util/limits.h"
#include "report/util/match.h"
#include "report/util/text.h"

typedef struct {
    Source *source;
    char **template;
    /* A problem that did not pass, for which a row of zeros may follow. */
    char *failed_problem;
    char *failure;
} BenchdnnOutput;

/* "--mode=P --conv --dt=f32 ic16oc16": options that steer the measuring are no part of the problem. */
static void add_problem(Source *source, const char *problem, Reading reading, double value)
{
    g_auto(GStrv) words = name_words(problem);
    g_autoptr(GString) name = g_string_new(NULL);
    g_autoptr(Params) params = NULL;
    const char *driver = "benchdnn";
    for (char **word = words; *word; word++) {
        if (g_str_has_prefix(*word, "--mode") || g_str_has_prefix(*word, "--max-ms-per-prb=") ||
            g_str_has_prefix(*word, "--fix-times-per-prb="))
            continue;
        g_string_append_printf(name, "%s%s", name->len > 0 ? " " : "", *word);
        bool is_option = g_str_has_prefix(*word, "--");
        if (is_option && !strchr(*word, '='))
            driver = *word + 2;
        else
            name_read_pairs(*word + (is_option ? 2 : 0), " ", "=", &params);
    }
    reading.name = name->str;
    reading.family = reading.group = driver;
    reading.params = params;
    reading.timing.on_device = strstr(name->str, "--engine=gpu");
    source_add_value(source, reading, value);
}

static void add_failure(BenchdnnOutput *output, const char *problem)
{
    bool skipped = g_str_has_prefix(output->failure, "SKIPPED");
    Reading reading = { .status = skipped ? STATUS_SKIPPED : STATUS_FAILED, .reason = output->failure };
    add_problem(output->source, problem, reading, NAN);
    g_clear_pointer(&output->failure, g_free);
    g_clear_pointer(&output->failed_problem, g_free);
}

static void flush_failure(BenchdnnOutput *output)
{
    if (output->failure)
        add_failure(output, output->failed_problem);
}

static const char *cell(const BenchdnnOutput *output, char **cells, const char *field)
{
    for (size_t i = 0; output->template[i]; i++)
        if (strcmp(output->template[i], field) == 0)
            return cells[i];
    return NULL;
}

/* A template without %prb% spells the problem out in fields. */
static char *describe_problem(const BenchdnnOutput *output, char **cells)
{
    static Expression measured = { .source = "^[^%]|^%(impl|idx)%|(time|ops|bw|bytes|freq|clocks)%$" };
    if (cell(output, cells, "%prb%"))
        return g_strdup(cell(output, cells, "%prb%"));
    GString *problem = g_string_new(NULL);
    for (size_t i = 0; output->template[i]; i++) {
        const char *field = output->template[i];
        g_auto(GStrv) match = expression_match(&measured, field);
        if (!match && *cells[i] && *field)
            g_string_append_printf(problem, "--%.*s=%s ", (int)strcspn(field + 1, "%"), field + 1, cells[i]);
    }
    return g_string_free(problem, false);
}

static const char *time_cell(const BenchdnnOutput *output, char **cells)
{
    static const char *const average_first[] = { "%0time%", "%-time%", "%time%", "%+time%" };
    const char *found = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(average_first) && !found; i++)
        found = cell(output, cells, average_first[i]);
    return found;
}

static void add_row(BenchdnnOutput *output, char **cells, double time_ms)
{
    static const struct {
        const char *field, *metric, *unit;
    } further[] = { { "%-time%", "min_time", "ms" },
                    { "%0Gflops%", "flops", "GFLOPS" },
                    { "%0Gbw%", "bandwidth", "GB/s" } };

    g_autofree char *problem = describe_problem(output, cells);
    bool is_named = cell(output, cells, "%prb%") != NULL;
    if (output->failure && (is_named ? strcmp(problem, output->failed_problem) == 0 : time_ms == 0)) {
        add_failure(output, problem);
        return;
    }
    flush_failure(output);
    if (time_ms == 0) {
        add_problem(output->source, problem, (Reading){ .status = STATUS_SKIPPED, .reason = "it was not run" }, NAN);
        return;
    }
    add_problem(output->source, problem, (Reading){ .unit = "ms" }, time_ms);
    for (size_t i = 0; i < G_N_ELEMENTS(further); i++) {
        const char *text = cell(output, cells, further[i].field);
        Reading reading = { .metric = further[i].metric, .secondary = true, .unit = further[i].unit };
        double value = 0;
        if (text && text_to_number(text, &value) && value > 0)
            add_problem(output->source, problem, reading, value);
    }
}

static void read_row(BenchdnnOutput *output, const char *line)
{
    g_auto(GStrv) cells = g_strsplit(line, ",", LIMIT_COLUMNS + 1);
    bool is_marked = cells[0] && cells[1] && strcmp(cells[0], output->template[0]) == 0;
    if (!is_marked && *output->template[0] != '%')
        return;
    bool is_whole = g_strv_length(cells) == g_strv_length(output->template);
    const char *time = is_whole ? time_cell(output, cells) : NULL;
    double time_ms = 0;
    if (time && text_to_number(time, &time_ms))
        add_row(output, cells, time_ms);
    else if (is_whole && !time)
        source_fail(output->source, "the template has no time; add %%0time%% to --perf-template");
    else if (is_marked && !(time && g_str_has_suffix(time, "time")))
        source_fail_on_line(output->source);
}

static void read_benchdnn(Source *source)
{
    static Expression template = { .source = "(?:Output template|Template entries): (.+)" };
    static Expression status = {
        .source =
            "^\\d++:((?:SKIPPED|\\w*FAILED|UNIMPLEMENTED|INVALID_ARGUMENTS).*?)(?: \\(\\d++ ms\\))? __REPRO: (.*)",
    };
    BenchdnnOutput output = { .source = source };
    for (char *line; (line = source_next_line(source));) {
        g_auto(GStrv) match = NULL;
        if ((match = expression_match(&template, line))) {
            g_strfreev(output.template);
            output.template = g_strsplit(match[1], ",", LIMIT_COLUMNS);
        } else if ((match = expression_match(&status, g_strchug(line)))) {
            flush_failure(&output);
            output.failure = g_strdup(match[1]);
            output.failed_problem = g_strdup(match[2]);
        } else if (output.template) {
            read_row(&output, line);
        } else if (g_str_has_prefix(line, "perf,")) {
            source_fail(source, "benchdnn's line 'Output template:' must come before its rows; keep all of its output");
        }
    }
    flush_failure(&output);
    g_strfreev(output.template);
}

const Reader benchdnn_reader = { .read = read_benchdnn, .marks = { "time%", "__REPRO: ", "perf,cpu,", "perf,gpu," } };
