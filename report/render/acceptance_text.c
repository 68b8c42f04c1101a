#include "report/render/acceptance_text.h"

#include "report/render/figures.h"

#define SIGN "☑️"

enum { MOST_PARAGRAPHS = 4, NAMED = 3 };

static bool are_alike(const AcceptedRow *a, const AcceptedRow *b)
{
    return g_str_equal(a->acceptance->by, b->acceptance->by) &&
           g_strcmp0(a->acceptance->reason, b->acceptance->reason) == 0;
}

/* Of `first` and the later rows like it, which it marks as done. */
static void write_paragraph(Writer writer, const GArray *accepted, unsigned first, bool *done)
{
    const AcceptedRow *rows = (const AcceptedRow *)accepted->data;
    unsigned named = 0, others = 0;
    write_own(writer, SIGN " Accepted by ");
    write_name(writer, rows[first].acceptance->by);
    write_own(writer, ": ");
    for (unsigned i = first; i < accepted->len; i++) {
        if (!are_alike(&rows[first], &rows[i]))
            continue;
        done[i] = true;
        if (named == NAMED || !rows[i].name) {
            others += rows[i].count;
            continue;
        }
        write_own(writer, named++ > 0 ? ", " : "");
        write_name(writer, rows[i].name);
        g_autofree char *size = rows[i].has_ratio ? figure_percent(rows[i].acceptance->up_to)
                                                  : g_strdup_printf("%.3g", rows[i].acceptance->up_to);
        write_format(writer, " up to %s worse", size);
    }
    if (others > 0)
        write_format(writer, named > 0 ? ", and %u more" : "%u of the regressions", others);
    write_own(writer, rows[first].acceptance->reason ? ". Reason: " : ".");
    write_prose(writer, rows[first].acceptance->reason);
    write_own(writer, "\n\n");
}

void append_acceptances(GString *out, const GArray *accepted)
{
    g_autofree bool *done = g_new0(bool, accepted->len + 1);
    unsigned paragraphs = 0, others = 0;
    for (unsigned i = 0; i < accepted->len; i++) {
        if (!done[i] && paragraphs++ < MOST_PARAGRAPHS)
            write_paragraph((Writer){ out, DIALECT_MARKDOWN }, accepted, i, done);
        others += done[i] ? 0 : g_array_index(accepted, AcceptedRow, i).count;
    }
    if (others > 0)
        g_string_append_printf(out, SIGN " %u more accepted.\n\n", others);
}

void append_invitation(GString *out, unsigned open, bool all_is_a_name)
{
    if (open > 0)
        g_string_append_printf(out, "Intended? Comment `/benchmark accept %s` with a reason.%s\n\n",
                               all_is_a_name ? "\".*\"" : "all",
                               open > 1 ? " For one benchmark, write `/benchmark accept NAME` and a reason." : "");
}

void append_report_acceptances(GString *out, const Outline *outline)
{
    g_autoptr(GArray) accepted = g_array_new(false, false, sizeof(AcceptedRow));
    for (unsigned i = 0; i < outline->changes->len; i++) {
        const Row *row = outline->changes->pdata[i];
        if (row->accepted.by)
            g_array_append_vals(accepted, &(AcceptedRow){ row->name, &row->accepted, row_has_ratio(row), 1 }, 1);
    }
    append_acceptances(out, accepted);
}

void append_report_invitation(GString *out, const Outline *outline)
{
    const Report *report = outline->report;
    bool all_is_a_name = false;
    for (unsigned i = 0; i < report->tally.of[VERDICT_REGRESSED]; i++)
        all_is_a_name |= g_str_equal(((const Row *)outline->changes->pdata[i])->name, "all");
    if (report->context.pull_request > 0)
        append_invitation(out, report->tally.of[VERDICT_REGRESSED] - report->tally.accepted, all_is_a_name);
}

void write_accepted_count(Writer writer, unsigned accepted, unsigned open)
{
    if (accepted > 0 && open > 0)
        write_format(writer, "; %u accepted", accepted);
    else if (accepted > 0)
        write_own(writer, "; accepted");
}
