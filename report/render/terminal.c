#include "report/render/figures.h"
#include "report/render/render.h"

char *render_terminal(const Report *report, G_GNUC_UNUSED bool colour, G_GNUC_UNUSED unsigned width)
{
    GString *out = g_string_new(NULL);
    for (unsigned i = 0; i < report->rows->len; i++) {
        const Row *row = report->rows->pdata[i];
        double reference = figure_reference(row->base.value, row->head.value);
        g_autofree char *base = figure_value(row->base.value, row->unit, reference);
        g_autofree char *head = figure_value(row->head.value, row->unit, reference);
        g_autofree char *change = figure_change(row->change);
        if (row->primary)
            g_string_append_printf(out, "  %-40s %12s %12s %8s  %s\n", row->name, base, head, change,
                                   verdict_names[row->verdict]);
    }
    g_autofree char *headline = render_headline(report);
    g_string_append_printf(out, "\nBenchmarks: %s\n", headline);
    return g_string_free(out, false);
}
