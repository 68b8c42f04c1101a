#include "report/compare/summarise.h"

#include <math.h>

#include "report/compare/certainty.h"
#include "report/compare/sweep.h"
#include "report/compare/totals.h"
#include "report/model/order.h"

static void group_rows(Report *report)
{
    g_ptr_array_set_size(report->groups, 0);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < report->rows->len; i++) {
        Row *row = report->rows->pdata[i];
        Group *group = g_hash_table_lookup(by_name, row->group);
        if (!group) {
            group = report_add_group(report, row->group);
            g_hash_table_insert(by_name, group->name, group);
        }
        g_ptr_array_add(group->rows, row);
    }
}

static bool has_failure(const Report *report)
{
    for (unsigned i = 0; i < report->suites->len; i++)
        if (((const SuiteDetails *)report->suites->pdata[i])->head.error)
            return true;
    return report->tally.newly_failing > 0;
}

static Verdict verdict_of(const Report *report)
{
    static const Verdict by_rank[] = { VERDICT_REGRESSED, VERDICT_IMPROVED, VERDICT_INCONCLUSIVE, VERDICT_UNCHANGED };
    if (has_failure(report))
        return VERDICT_FAILED;
    for (size_t i = 0; i < G_N_ELEMENTS(by_rank); i++)
        if (report->tally.of[by_rank[i]] > 0)
            return by_rank[i];
    return report->unaffected_suites > 0 && report->tally.total == 0 ? VERDICT_UNCHANGED : VERDICT_UNCOMPARED;
}

static bool is_watched(const Row *row)
{
    return row->watched;
}

static bool is_in_group_table(const Row *row)
{
    return row_decides(row) && !row_is_quiet_watch(row);
}

static bool has_platform(const Row *row)
{
    return row->primary && !row->watched && !row->layout && row->platform && row->relative > 0;
}

static void slice_by_platform(Report *report)
{
    g_ptr_array_set_size(report->platforms, 0);
    g_autoptr(GPtrArray) rows = rows_select(report->rows, has_platform);
    for (unsigned next = 0; next < rows->len;) {
        Slice slice = { .value = ((const Row *)rows->pdata[next])->platform, .rows = g_ptr_array_new() };
        while (next < rows->len && g_str_equal(((const Row *)rows->pdata[next])->platform, slice.value))
            g_ptr_array_add(slice.rows, rows->pdata[next++]);
        slice.geomean = geomean_to_show(slice.rows);
        g_ptr_array_add(report->platforms, g_memdup2(&slice, sizeof slice));
    }
}

/* Of the first kind of figure that has any. */
static Geomean drift_since(const Report *report, unsigned baseline)
{
    double sums[FIGURE_KINDS] = { 0 };
    unsigned counts[FIGURE_KINDS] = { 0 };
    for (unsigned i = 0; i < report->rows->len; i++) {
        const Row *row = report->rows->pdata[i];
        double shift = log(row->head.value) - log(row_other(row, baseline));
        if (row->primary && !row->watched && isfinite(shift)) {
            sums[row->kind] += row->better == BETTER_HIGHER ? shift : -shift;
            counts[row->kind]++;
        }
    }
    FigureKind kind = counts[FIGURE_SPEED] ? FIGURE_SPEED : counts[FIGURE_SIZE] ? FIGURE_SIZE : FIGURE_OTHER;
    return (Geomean){ exp(sums[kind] / counts[kind]), NAN, NAN, counts[kind], kind };
}

static Headline headline_of(const Report *report)
{
    if (report->verdict == VERDICT_FAILED)
        return HEADLINE_FAILED;
    if (report->verdict == VERDICT_REGRESSED)
        return report->tally.accepted == report->tally.of[VERDICT_REGRESSED] ? HEADLINE_ACCEPTED : HEADLINE_REGRESSED;
    if (report->cancelled || report->partly_read || report->same_code || report->too_little_data ||
        report->tally.certainties[CERTAINTY_LOOKS_WORSE] > 0 || report->worse_beside > 0 || report->drops_suite ||
        (report->uncompared_suites > 0 && report->verdict != VERDICT_UNCOMPARED) ||
        coverage_is_poor(&report->coverage[SIDE_BASE]) || coverage_is_poor(&report->coverage[SIDE_HEAD]))
        return HEADLINE_IN_DOUBT;
    if (report->verdict == VERDICT_UNCOMPARED)
        return report->tally.of[VERDICT_ADDED] > 0 ? HEADLINE_HEAD_ONLY : HEADLINE_IN_DOUBT;
    return report->verdict == VERDICT_IMPROVED ? HEADLINE_IMPROVED : HEADLINE_NO_CHANGE;
}

void report_summarise(Report *report)
{
    for (unsigned i = 0; i < report->rows->len; i++)
        row_assess(report->rows->pdata[i]);
    group_rows(report);
    for (unsigned i = 0; i < report->groups->len; i++) {
        Group *group = report->groups->pdata[i];
        group->compared = rows_select(group->rows, is_in_group_table);
        group->geomean = geomean_of(group->rows, FIGURE_KINDS);
        group->shown_geomean = geomean_to_show(group->rows);
        group->tally = tally_of(group->rows);
        group->too_little_data = 2 * group->tally.certainties[CERTAINTY_KNOWN] <= group->tally.compared;
        sweep_analyse(group);
    }

    report->geomean = geomean_of(report->rows, FIGURE_KINDS);
    for (FigureKind kind = 0; kind < FIGURE_KINDS; kind++)
        report->geomeans[kind] = geomean_of(report->rows, kind);
    slice_by_platform(report);
    for (unsigned i = 0; i < report->baselines->len; i++)
        ((Revision *)report->baselines->pdata[i])->drift = drift_since(report, i);
    g_autoptr(GPtrArray) watched = rows_select(report->rows, is_watched);
    report->watched = tally_of(watched);
    report->tally = tally_of(report->rows);
    report->unaffected_suites = 0;
    for (unsigned i = 0; i < report->suites->len; i++)
        report->unaffected_suites += ((const SuiteDetails *)report->suites->pdata[i])->stop == STOP_UNAFFECTED;
    report->verdict = verdict_of(report);
    report_assess(report);
    report->headline = headline_of(report);
}
