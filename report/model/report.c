#include "report/model/report.h"

#include <math.h>

const char *const verdict_names[] = { "uncompared", "regressed", "improved", "unchanged", "inconclusive",
                                      "added",      "removed",   "skipped",  "failed",    NULL };
const char *const evidence_names[] = { "", "paired", "history", "samples", "threshold", NULL };

static const Geomean no_geomean = { NAN, NAN, NAN, 0 };

static void side_clear(Side *side)
{
    g_free(side->reason);
    g_array_unref(side->values);
}

static void row_free(void *pointer)
{
    Row *row = pointer;
    g_free(row->platform);
    g_free(row->suite);
    g_free(row->name);
    g_free(row->family);
    g_free(row->group);
    params_unref(row->params);
    g_free(row->metric);
    g_free(row->unit);
    side_clear(&row->base);
    side_clear(&row->head);
    g_array_unref(row->others);
    g_free(row->note);
    g_free(row);
}

static void group_free(void *pointer)
{
    Group *group = pointer;
    g_free(group->name);
    g_ptr_array_unref(group->rows);
    g_free(group);
}

static void revision_clear(Revision *revision)
{
    g_free(revision->commit);
    g_free(revision->label);
    g_free(revision->note);
}

static void revision_free(void *revision)
{
    revision_clear(revision);
    g_free(revision);
}

static void suite_free(void *pointer)
{
    SuiteDetails *suite = pointer;
    g_free(suite->platform);
    g_free(suite->name);
    g_free(suite->build);
    g_free(suite->command);
    g_ptr_array_unref(suite->env);
    g_free(suite->format);
    g_free(suite->method);
    g_free(suite->machine);
    g_free(suite->stop_reason);
    g_free(suite->base.error);
    g_free(suite->base.output);
    g_free(suite->head.error);
    g_free(suite->head.output);
    g_free(suite);
}

Report *report_new(void)
{
    Report *report = g_new(Report, 1);
    *report = (Report){
        .baselines = g_ptr_array_new_with_free_func(revision_free),
        .rows = g_ptr_array_new_with_free_func(row_free),
        .groups = g_ptr_array_new_with_free_func(group_free),
        .geomean = no_geomean,
        .suites = g_ptr_array_new_with_free_func(suite_free),
        .warnings = g_ptr_array_new_with_free_func(g_free),
        .notes = g_ptr_array_new_with_free_func(g_free),
        .false_alarm_rate = NAN,
    };
    return report;
}

void report_free(Report *report)
{
    if (!report)
        return;
    revision_clear(&report->base);
    revision_clear(&report->head);
    g_ptr_array_unref(report->baselines);
    g_ptr_array_unref(report->groups);
    g_ptr_array_unref(report->rows);
    g_ptr_array_unref(report->suites);
    g_ptr_array_unref(report->warnings);
    g_ptr_array_unref(report->notes);
    g_free(report->repository);
    g_free(report->platform);
    g_free(report->run_url);
    g_free(report->reproduce);
    g_free(report);
}

static Side absent_side(void)
{
    return (Side){ .value = NAN, .noise = NAN, .values = g_array_new(false, false, sizeof(double)) };
}

Row *report_add_row(Report *report)
{
    Row *row = g_new(Row, 1);
    *row = (Row){
        .base = absent_side(),
        .head = absent_side(),
        .others = g_array_new(false, false, sizeof(double)),
        .threshold = NAN,
        .change = NAN,
        .low = NAN,
        .high = NAN,
        .relative = NAN,
        .detectable = NAN,
    };
    g_ptr_array_add(report->rows, row);
    return row;
}

Group *report_add_group(Report *report, const char *name)
{
    Group *group = g_new(Group, 1);
    *group = (Group){ .name = g_strdup(name), .rows = g_ptr_array_new(), .geomean = no_geomean };
    g_ptr_array_add(report->groups, group);
    return group;
}

SuiteDetails *report_add_suite(Report *report, const char *name)
{
    SuiteDetails *suite = g_new(SuiteDetails, 1);
    *suite = (SuiteDetails){ .name = g_strdup(name), .env = g_ptr_array_new_with_free_func(g_free) };
    g_ptr_array_add(report->suites, suite);
    return suite;
}

Revision *report_add_baseline(Report *report)
{
    Revision *revision = g_new0(Revision, 1);
    g_ptr_array_add(report->baselines, revision);
    return revision;
}

G_GNUC_PRINTF(2, 0) static void add_sentence(GPtrArray *sentences, const char *format, va_list arguments)
{
    g_autofree char *sentence = g_strdup_vprintf(format, arguments);
    if (!g_ptr_array_find_with_equal_func(sentences, sentence, g_str_equal, NULL))
        g_ptr_array_add(sentences, g_steal_pointer(&sentence));
}

void report_warn(Report *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_sentence(report->warnings, format, arguments);
    va_end(arguments);
}

void report_note(Report *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_sentence(report->notes, format, arguments);
    va_end(arguments);
}

unsigned report_count(const Report *report, Verdict verdict)
{
    unsigned count = 0;
    for (unsigned i = 0; i < report->rows->len; i++) {
        const Row *row = report->rows->pdata[i];
        count += row->primary && row->verdict == verdict;
    }
    return count;
}

bool row_is_newly_failing(const Row *row)
{
    return row->head.present && row->head.status == STATUS_FAILED &&
           !(row->base.present && row->base.status == STATUS_FAILED);
}

bool row_is_compared(const Row *row)
{
    return row_is_flagged(row) || row->verdict == VERDICT_UNCHANGED || row->verdict == VERDICT_INCONCLUSIVE;
}

bool row_is_flagged(const Row *row)
{
    return row->verdict == VERDICT_REGRESSED || row->verdict == VERDICT_IMPROVED;
}

double row_other(const Row *row, unsigned index)
{
    return index < row->others->len ? g_array_index(row->others, double, index) : NAN;
}

void row_set_other(Row *row, unsigned index, double value)
{
    const double unknown = NAN;
    while (row->others->len <= index)
        g_array_append_val(row->others, unknown);
    g_array_index(row->others, double, index) = value;
}

bool url_is_plain(const char *url)
{
    return g_regex_match_simple("^https?://[A-Za-z0-9._~:/?#&=%+-]{1,400}\\z", url, 0, 0);
}
