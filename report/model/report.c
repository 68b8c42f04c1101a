#include "report/model/report.h"

#include <math.h>
#include <string.h>

const char *const verdict_names[] = { "uncompared", "regressed", "improved", "unchanged", "inconclusive",
                                      "added",      "removed",   "skipped",  "failed",    NULL };
const char *const evidence_names[] = { "", "paired", "history", "samples", "threshold", NULL };

const char *const mean_state_names[] = { "", "calm", "unknown", "brief", "shown", NULL };
const char *const limit_state_names[] = { "", "kept", "unproved", "already", "crossed", NULL };
const char *const scope_names[] = { "", "suites", "part", NULL };
const char *const revision_kind_names[] = { "", "measured", "stored", "file", NULL };
const char *const stop_reason_names[] = {
    "", "settled", "rounds", "budget", "cancelled", "failed", "unaffected", NULL
};

const char *const bisect_outcome_names[] = { "",       "no change", "uncompared",  "found",
                                             "spread", "range",     "unconfirmed", NULL };
const char *const step_verdict_names[] = { "before", "after", "skipped", NULL };

static const Geomean no_geomean = { NAN, NAN, NAN, 0, FIGURE_KINDS };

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
    g_free(row->former_name);
    g_free(row->family);
    g_free(row->group);
    g_free(row->label);
    params_unref(row->params);
    g_free(row->variant);
    g_free(row->metric);
    g_free(row->unit);
    side_clear(&row->base);
    side_clear(&row->head);
    g_array_unref(row->others);
    g_free(row->note);
    explanation_clear(&row->explanation);
    g_free(row->accepted.by);
    g_free(row->accepted.reason);
    g_free(row->selector);
    g_free(row);
}

void slice_free(void *slice)
{
    g_ptr_array_unref(((Slice *)slice)->rows);
    g_free(slice);
}

static void group_free(void *pointer)
{
    Group *group = pointer;
    g_free(group->name);
    GPtrArray *lists[] = { group->rows,
                           group->compared,
                           group->slices,
                           group->regressions.leaning,
                           group->regressions.around,
                           group->improvements.leaning,
                           group->improvements.around };
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_ptr_array_unref(lists[i]);
    g_free(group);
}

RunContext run_context_copy(const RunContext *context)
{
    RunContext copy = *context;
    copy.repository = g_strdup(context->repository);
    copy.platform = g_strdup(context->platform);
    copy.run_url = g_strdup(context->run_url);
    copy.dashboard_url = g_strdup(context->dashboard_url);
    copy.remark = g_strdup(context->remark);
    copy.reproduce = g_strdup(context->reproduce);
    return copy;
}

void run_context_clear(RunContext *context)
{
    g_free(context->repository);
    g_free(context->platform);
    g_free(context->run_url);
    g_free(context->dashboard_url);
    g_free(context->remark);
    g_free(context->reproduce);
}

Revision revision_copy(const Revision *revision)
{
    return (Revision){ g_strdup(revision->commit), g_strdup(revision->label), g_strdup(revision->note),
                       .kind = revision->kind };
}

void revision_clear(Revision *revision)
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

static void suite_details_clear(void *pointer)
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
    g_free(suite->base.error);
    g_free(suite->base.output);
    g_free(suite->head.error);
    g_free(suite->head.output);
}

void suite_details_unref(void *details)
{
    g_rc_box_release_full(details, suite_details_clear);
}

SuiteDetails *suite_details_new(const char *name)
{
    SuiteDetails *suite = g_rc_box_new(SuiteDetails);
    *suite = (SuiteDetails){ .name = g_strdup(name), .env = g_ptr_array_new_with_free_func(g_free) };
    return suite;
}

static void step_free(void *pointer)
{
    BisectStep *step = pointer;
    g_free(step->commit);
    g_free(step->note);
    g_free(step);
}

Bisection *bisection_new(void)
{
    Bisection *bisection = g_new(Bisection, 1);
    *bisection = (Bisection){ .change = NAN,
                              .candidates = g_ptr_array_new_with_free_func(g_free),
                              .steps = g_ptr_array_new_with_free_func(step_free),
                              .confirmation = rows_new() };
    return bisection;
}

void bisection_free(Bisection *bisection)
{
    if (!bisection)
        return;
    g_free(bisection->benchmark);
    g_free(bisection->commit);
    g_free(bisection->subject);
    g_free(bisection->parent);
    g_ptr_array_unref(bisection->candidates);
    g_ptr_array_unref(bisection->steps);
    g_ptr_array_unref(bisection->confirmation);
    g_free(bisection);
}

BisectStep *bisection_add_step(Bisection *bisection)
{
    BisectStep *step = g_new(BisectStep, 1);
    *step = (BisectStep){ .change = NAN, .low = NAN, .high = NAN };
    g_ptr_array_add(bisection->steps, step);
    return step;
}

Report *report_new(void)
{
    Report *report = g_new(Report, 1);
    *report = (Report){
        .baselines = g_ptr_array_new_with_free_func(revision_free),
        .rows = rows_new(),
        .groups = g_ptr_array_new_with_free_func(group_free),
        .geomean = no_geomean,
        .suites = g_ptr_array_new_with_free_func(suite_details_unref),
        .platforms = g_ptr_array_new_with_free_func(slice_free),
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
    bisection_free(report->bisection);
    g_ptr_array_unref(report->baselines);
    g_ptr_array_unref(report->groups);
    g_ptr_array_unref(report->rows);
    g_ptr_array_unref(report->suites);
    g_ptr_array_unref(report->warnings);
    g_ptr_array_unref(report->notes);
    g_ptr_array_unref(report->platforms);
    run_context_clear(&report->context);
    g_free(report);
}

static Side absent_side(void)
{
    return (Side){ .value = NAN, .noise = NAN, .values = g_array_new(false, false, sizeof(double)) };
}

Row *report_add_row(Report *report)
{
    return rows_add(report->rows);
}

GPtrArray *rows_new(void)
{
    return g_ptr_array_new_with_free_func(row_free);
}

Row *rows_add(GPtrArray *rows)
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
        .limit = NAN,
    };
    g_ptr_array_add(rows, row);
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
    SuiteDetails *suite = suite_details_new(name);
    g_ptr_array_add(report->suites, suite);
    return suite;
}

Revision *report_add_baseline(Report *report)
{
    Revision *revision = g_new0(Revision, 1);
    g_ptr_array_add(report->baselines, revision);
    return revision;
}

static gboolean is_profiled(const void *row, G_GNUC_UNUSED const void *unused)
{
    return ((const Row *)row)->explanation.causes != NULL;
}

bool report_has_profile(const Report *report)
{
    return g_ptr_array_find_with_equal_func(report->rows, NULL, is_profiled, NULL) ||
           (report->bisection &&
            g_ptr_array_find_with_equal_func(report->bisection->confirmation, NULL, is_profiled, NULL));
}

bool coverage_is_poor(const Coverage *coverage)
{
    return coverage->uncompared > 0 && 3 * coverage->uncompared >= coverage->ran;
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

bool row_decides(const Row *row)
{
    return row->primary && row_is_compared(row);
}

bool row_is_flagged(const Row *row)
{
    return row->verdict == VERDICT_REGRESSED || row->verdict == VERDICT_IMPROVED;
}

bool row_is_quiet_watch(const Row *row)
{
    return row->watched && !row_is_flagged(row);
}

bool row_looks_changed(const Row *row)
{
    return row_is_flagged(row) || (fabs(row->change) > row->threshold && row->low * row->high > 0);
}

bool row_has_ratio(const Row *row)
{
    return row->relative > 0 && isfinite(row->relative) && row->base.value > 0 && row->head.value > 0;
}

double row_slowdown(const Row *row)
{
    if (row_has_ratio(row))
        return 1 / row->relative - 1;
    return (row->better == BETTER_HIGHER ? -1 : 1) *
           (row->head.value - (isnan(row->base.value) ? row->limit : row->base.value));
}

char *row_without_variant(const Row *row, const char *text)
{
    bool has_it = text && row->variant && g_str_has_suffix(text, row->variant);
    return has_it ? g_strndup(text, strlen(text) - strlen(row->variant)) : g_strdup(text);
}

double row_cause_part(const Row *row, const Cause *cause)
{
    return (cause->head / row->head.value / row->relative - cause->base / row->base.value) / row_slowdown(row);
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
