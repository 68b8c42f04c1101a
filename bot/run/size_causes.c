#include "bot/run/size_causes.h"

#include "bot/explain/size_parts.h"

static bool is_changed(const Row *row, G_GNUC_UNUSED const SuiteMeasurements *measured)
{
    return row_is_flagged(row) && row->base.present;
}

void explain_sizes(Run *run)
{
    for (unsigned i = 0; run->builds.of[SIDE_BASE] && i < run->all->suites->len; i++) {
        const SuiteMeasurements *measured = run->all->suites->pdata[i];
        const Suite *suite = run_suite(run, measured);
        if (!suite->sizes || suite->explain == EXPLAIN_NEVER || measured->history->len > 0)
            continue;
        g_autoptr(GPtrArray) rows = run_interim_rows(run, measured, is_changed);
        for (unsigned j = 0; j < rows->len; j++) {
            const Row *row = rows->pdata[j];
            g_autofree char *file = row_without_variant(row, row->name);
            g_autofree char *former = row_without_variant(row, row->former_name ? row->former_name : row->name);
            g_autofree char *base =
                g_build_filename(run->builds.of[SIDE_BASE]->root, suite->dir ? suite->dir : ".", former, NULL);
            g_autofree char *head =
                g_build_filename(run->builds.of[SIDE_HEAD]->root, suite->dir ? suite->dir : ".", file, NULL);
            suite_measurement_of(measured, row)->parts =
                size_parts_compare(base, head, row->head.value > row->base.value);
        }
    }
}
