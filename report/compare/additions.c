#include "report/compare/additions.h"

#include "report/compare/summarise.h"

void report_accept(Report *report, AcceptanceFinder find, const void *data)
{
    for (unsigned i = 0; i < report->rows->len; i++) {
        Row *row = report->rows->pdata[i];
        const Acceptance *found =
            row->primary && row->verdict == VERDICT_REGRESSED && !row->accepted.by ? find(row, data) : NULL;
        if (found)
            row->accepted = (Acceptance){ g_strdup(found->by), g_strdup(found->reason), found->up_to };
    }
    report_summarise(report);
}

void report_attach_bisection(Report *report, Bisection *bisection)
{
    bisection_free(report->bisection);
    report->bisection = bisection;
}

void bisection_confirm(Bisection *bisection, Report *report, const Row *row)
{
    unsigned index = 0;
    g_ptr_array_set_size(bisection->confirmation, 0);
    if (g_ptr_array_find(report->rows, row, &index))
        g_ptr_array_add(bisection->confirmation, g_ptr_array_steal_index(report->rows, index));
}
