#include "report/render/markdown/details.h"

#include <math.h>

#include "report/render/figures.h"
#include "report/render/labels.h"
#include "report/render/markdown/blocks.h"

static void write_fact(Writer writer, const char *title, const char *text, void (*write)(Writer, const char *))
{
    if (!text)
        return;
    write_format(writer, "- %s: ", title);
    write(writer, text);
    write_own(writer, "\n");
}

static void write_rounds(Writer writer, const SuiteDetails *suite)
{
    static const char *const endings[STOP_UNAFFECTED + 1] = {
        [STOP_SETTLED] = ", until every verdict was settled",
        [STOP_ROUNDS] = ", the most allowed",
        [STOP_BUDGET] = ", until the time budget ran out",
        [STOP_CANCELLED] = ", until the run was cancelled",
        [STOP_FAILED] = ", until it failed",
    };
    if (suite->stop == STOP_UNAFFECTED)
        write_own(writer, "- Rounds: none. One launch of each side used nothing that differs between them.\n");
    if (suite->rounds == 0)
        return;
    write_format(writer, "- Rounds: %u in ", suite->rounds);
    write_figure(writer, figure_duration(suite->seconds));
    if (endings[suite->stop])
        write_own(writer, endings[suite->stop]);
    if (suite->plain_rounds > 0)
        write_format(writer, "; and %u with longer launches, for the means", suite->plain_rounds);
    write_own(writer, "\n");
}

static void write_variables(Writer writer, const GPtrArray *variables, size_t max_length)
{
    for (unsigned i = 0; i < variables->len && writer.out->len <= max_length; i++) {
        write_own(writer, i ? " " : "- Variables: ");
        write_name(writer, variables->pdata[i]);
    }
    write_own(writer, variables->len ? "\n" : "");
}

static void write_titled_block(Writer writer, const char *title, const char *text)
{
    if (!has_text(text))
        return;
    write_format(writer, "%s:\n", title);
    write_block(writer, text);
}

static void write_suite(Writer writer, const Outline *outline, const SuiteDetails *suite, size_t max_length)
{
    write_own(writer, "#### Suite ");
    write_suite_name(writer, outline, suite);
    write_own(writer, "\n\n");
    write_fact(writer, "Format", suite->format, write_name);
    write_fact(writer, "Method", suite->method, write_name);
    write_rounds(writer, suite);
    write_fact(writer, "Machine", suite->machine, write_prose);
    write_variables(writer, suite->env, max_length);
    write_own(writer, g_str_has_suffix(writer.out->str + writer.out->len - 2, "\n\n") ? "" : "\n");
    write_titled_block(writer, "Build", suite->build);
    write_titled_block(writer, "Command", suite->command);
}

/* A side that failed has had its output shown with its error. */
static void write_outputs(Writer writer, const SuiteDetails *suite)
{
    if (!suite->base.error)
        write_titled_block(writer, "Last lines of the baseline's output", suite->base.output);
    if (!suite->head.error)
        write_titled_block(writer, "Last lines of the head's output", suite->head.output);
}

static void write_rules(Writer writer, const Report *report)
{
    double lowest = NAN, highest = NAN;
    bool paired = false;
    for (unsigned i = 0; i < report->rows->len; i++) {
        const Row *row = report->rows->pdata[i];
        if (row_decides(row)) {
            lowest = fmin(lowest, row->threshold);
            highest = fmax(highest, row->threshold);
            paired |= row->evidence == EVIDENCE_PAIRED;
        }
    }
    if (isnan(lowest))
        return;
    write_format(writer, "A change is flagged only beyond the threshold of %g%%", 100 * lowest);
    if (highest > lowest)
        write_format(writer, " (for some benchmarks up to %g%%)", 100 * highest);
    write_own(writer, ". Relative performance is base ÷ head where lower is better, and head ÷ base where higher is. "
                      "The ± after a value is that side's noise, as one standard deviation.");

    if (paired && report->false_alarm_rate > 0)
        write_format(writer, " Paired runs of unchanged code raise an alarm in at most %g%% of reports.",
                     100 * report->false_alarm_rate);
    write_own(writer, "\n\n");
}

static void write_body(Writer writer, const Outline *outline, bool with_output, size_t max_length)
{
    const Report *report = outline->report;
    for (unsigned i = 0; i < report->notes->len && writer.out->len <= max_length; i++) {
        write_own(writer, "Note: ");
        write_prose(writer, report->notes->pdata[i]);
        write_own(writer, "\n\n");
    }
    write_rules(writer, report);
    write_titled_block(writer, "To repeat this run", report->context.reproduce);
    for (unsigned i = 0; i < report->suites->len && writer.out->len <= max_length; i++) {
        const SuiteDetails *suite = report->suites->pdata[i];
        if (!suite->missing_shard)
            write_suite(writer, outline, suite, max_length);
        if (with_output)
            write_outputs(writer, suite);
    }
}

void append_details(GString *out, const Outline *outline, bool with_output, size_t max_length)
{
    size_t start = out->len;
    Writer title = fold_start(out);
    write_own(title, "Details");
    fold_body(out);
    size_t body = out->len;
    write_body(markdown_writer(out), outline, with_output, max_length);
    if (out->len == body && body <= max_length)
        g_string_truncate(out, start);
    else
        fold_end(out);
}
