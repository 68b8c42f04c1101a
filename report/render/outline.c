#include "report/render/outline.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

#include "report/model/order.h"

static bool is_change(const Row *row)
{
    return row->primary && row_is_flagged(row);
}

static bool is_unproved(const Row *row)
{
    return row->certainty == CERTAINTY_LOOKS_WORSE;
}

static bool is_unknown(const Row *row)
{
    return row->certainty == CERTAINTY_UNKNOWN && row_is_compared(row) && !row->watched;
}

static bool is_layout(const Row *row)
{
    return row_decides(row) && row->layout;
}

static bool is_worse_beside(const Row *row)
{
    return row->worse_beside;
}

static bool is_beyond_limit(const Row *row)
{
    return row->limit_state == LIMIT_UNPROVED || row->limit_state == LIMIT_ALREADY;
}

static bool is_newly_failing(const Row *row)
{
    return row->primary && row_is_newly_failing(row);
}

static bool is_added(const Row *row)
{
    return row->primary && row->verdict == VERDICT_ADDED && !row_is_newly_failing(row);
}

static bool is_uncompared(const Row *row)
{
    return row->primary && !row_is_compared(row) && !row_is_newly_failing(row);
}

static bool is_uncompared_and_not_added(const Row *row)
{
    return is_uncompared(row) && !is_added(row);
}

static bool is_secondary(const Row *row)
{
    return !row->primary || row_is_quiet_watch(row);
}

static int group_rank(const Group *group)
{
    return group->tally.of[VERDICT_REGRESSED] ? 0 : group->tally.of[VERDICT_IMPROVED] ? 1 : 2;
}

static int compare_groups(const void *a, const void *b)
{
    const Group *left = *(Group *const *)a, *right = *(Group *const *)b;
    int order = group_rank(left) - group_rank(right);
    return order ? order : natural_compare(left->name, right->name);
}

static GPtrArray *sorted_groups(const Report *report)
{
    GPtrArray *groups = g_ptr_array_new();
    for (unsigned i = 0; i < report->groups->len; i++)
        if (((const Group *)report->groups->pdata[i])->tally.compared > 0)
            g_ptr_array_add(groups, report->groups->pdata[i]);
    g_ptr_array_sort(groups, compare_groups);
    return groups;
}

static void failure_free(void *pointer)
{
    SuiteFailure *failure = pointer;
    g_ptr_array_unref(failure->suites);
    g_free(failure);
}

static void add_failures(GPtrArray *failures, const Report *report, bool on_head)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < report->suites->len; i++) {
        SuiteDetails *suite = report->suites->pdata[i];
        const SuiteSide *side = on_head ? &suite->head : &suite->base;
        if (!side->error || (!on_head && suite->head.error))
            continue;
        char *key = g_strconcat(suite->base.error ? "both" : "one", side->error, "\xff", side->output, NULL);
        SuiteFailure *failure = g_hash_table_lookup(known, key);
        if (!failure) {
            failure = g_new(SuiteFailure, 1);
            *failure = (SuiteFailure){ .side = side, .on_head = on_head, .suites = g_ptr_array_new() };
            g_ptr_array_add(failures, failure);
        }
        g_hash_table_insert(known, key, failure);
        g_ptr_array_add(failure->suites, suite);
    }
}

bool texts_differ(const GPtrArray *entries, size_t offset)
{
    for (unsigned i = 1; i < entries->len; i++)
        if (g_strcmp0(G_STRUCT_MEMBER(char *, entries->pdata[0], offset),
                      G_STRUCT_MEMBER(char *, entries->pdata[i], offset)) != 0)
            return true;
    return false;
}

bool suites_differ(const GPtrArray *rows)
{
    if (!texts_differ(rows, offsetof(Row, suite)))
        return false;
    g_autofree char *first = row_without_variant(rows->pdata[0], ((const Row *)rows->pdata[0])->suite);
    for (unsigned i = 1; i < rows->len; i++) {
        g_autofree char *other = row_without_variant(rows->pdata[i], ((const Row *)rows->pdata[i])->suite);
        if (g_strcmp0(first, other) != 0)
            return true;
    }
    return false;
}

static const char *shared_metric(const GPtrArray *rows)
{
    const char *metric = NULL;
    for (unsigned i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        if (!row->primary || row->watched || !isfinite(fmin(row->base.value, row->head.value)))
            continue;
        if (!row->metric || (metric && strcmp(metric, row->metric) != 0))
            return NULL;
        metric = row->metric;
    }
    return metric;
}

Outline *outline_new(const Report *report)
{
    const Tally *tally = &report->tally;
    bool head_only = tally->compared == 0;
    Outline *outline = g_new(Outline, 1);
    *outline = (Outline){
        .report = report,
        .benchmarks = tally->total - tally->certainties[CERTAINTY_NONE] - report->watched.total + tally->newly_failing,
        .several_platforms = texts_differ(report->rows, offsetof(Row, platform)) ||
                             texts_differ(report->suites, offsetof(SuiteDetails, platform)),
        .several_suites = suites_differ(report->rows),
        .metric = shared_metric(report->rows),
        .changes = rows_select(report->rows, is_change),
        .unproved = rows_select(report->rows, is_unproved),
        .unknown = rows_select(report->rows, is_unknown),
        .layout = rows_select(report->rows, is_layout),
        .worse_beside = rows_select(report->rows, is_worse_beside),
        .beyond_limit = rows_select(report->rows, is_beyond_limit),
        .newly_failing = rows_select(report->rows, is_newly_failing),
        .head_values = head_only ? rows_select(report->rows, is_added) : g_ptr_array_new(),
        .uncompared = rows_select(report->rows, head_only ? is_uncompared_and_not_added : is_uncompared),
        .secondary = rows_select(report->rows, is_secondary),
        .groups = sorted_groups(report),
        .failures = g_ptr_array_new_with_free_func(failure_free),
    };
    rows_sort(outline->changes, row_order_severity);
    rows_sort(outline->unproved, row_order_size);
    rows_sort(outline->worse_beside, row_order_size);
    add_failures(outline->failures, report, true);
    add_failures(outline->failures, report, false);
    return outline;
}

void outline_free(Outline *outline)
{
    g_ptr_array_unref(outline->changes);
    g_ptr_array_unref(outline->unproved);
    g_ptr_array_unref(outline->unknown);
    g_ptr_array_unref(outline->layout);
    g_ptr_array_unref(outline->worse_beside);
    g_ptr_array_unref(outline->beyond_limit);
    g_ptr_array_unref(outline->newly_failing);
    g_ptr_array_unref(outline->head_values);
    g_ptr_array_unref(outline->uncompared);
    g_ptr_array_unref(outline->secondary);
    g_ptr_array_unref(outline->groups);
    g_ptr_array_unref(outline->failures);
    g_free(outline);
}

Aside outline_aside(const Outline *outline, unsigned index)
{
    const Aside asides[ASIDES] = {
        { outline->unproved, "Far worse at first sight, but too few or too noisy measurements to prove it:" },
        { outline->worse_beside, "Worse, but not part of the verdict unless the key 'watch' names the metric:" },
        { outline->beyond_limit, "Beyond a limit, which does not count against this change:" },
        { outline->layout,
          "Not counted as a change: an edit elsewhere only shifted this code, which alone can alter its speed. The build flag in the note prevents that:" },
    };
    return asides[index];
}

GPtrArray *outline_uncompared(const Outline *outline, Verdict verdict)
{
    GPtrArray *rows = g_ptr_array_new();
    for (unsigned i = 0; i < outline->uncompared->len; i++) {
        Row *row = outline->uncompared->pdata[i];
        if (row->verdict == verdict)
            g_ptr_array_add(rows, row);
    }
    return rows;
}

GPtrArray *outline_top_changes(const Outline *outline, unsigned count, GPtrArray *rest)
{
    unsigned regressed = outline->report->tally.of[VERDICT_REGRESSED],
             improved = outline->report->tally.of[VERDICT_IMPROVED];
    if (regressed + improved <= count + NOT_WORTH_FOLDING)
        count += NOT_WORTH_FOLDING;
    unsigned top_regressed = MIN(regressed, count - MIN(improved, count / 3));
    GPtrArray *top = g_ptr_array_new();
    for (unsigned i = 0; i < outline->changes->len; i++) {
        bool is_top = i < regressed ? i < top_regressed : top->len < count;
        g_ptr_array_add(is_top ? top : rest, outline->changes->pdata[i]);
    }
    return top;
}
