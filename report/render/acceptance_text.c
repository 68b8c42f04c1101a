#include "report/render/acceptance_text.h"

#include <string.h>

#include "report/render/figures.h"

/* No untrusted text can hold these: see writer.c. */
#define PART_START "<!-- accepted -->\n\n"
#define PART_END "<!-- /accepted -->\n\n"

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
    write_own(writer, "☑️ Accepted by ");
    write_name(writer, rows[first].acceptance->by);
    write_own(writer, ": ");
    for (unsigned i = first; i < accepted->len; i++) {
        if (!are_alike(&rows[first], &rows[i]))
            continue;
        done[i] = true;
        if (named == NAMED || !rows[i].name) {
            others++;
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

void append_acceptances(GString *out, const GArray *accepted, bool invites)
{
    g_autofree bool *done = g_new0(bool, accepted->len + 1);
    unsigned paragraphs = 0, others = 0;
    g_string_append(out, PART_START);
    for (unsigned i = 0; i < accepted->len; i++) {
        if (!done[i] && paragraphs++ < MOST_PARAGRAPHS)
            write_paragraph((Writer){ out, DIALECT_MARKDOWN }, accepted, i, done);
        others += !done[i];
    }
    if (others > 0)
        g_string_append_printf(out, "☑️ %u more accepted.\n\n", others);
    g_string_append(out, invites ? "Intended? Comment `/benchmark accept` with a reason.\n\n" PART_END : PART_END);
}

void append_report_acceptances(GString *out, const Outline *outline)
{
    const Report *report = outline->report;
    g_autoptr(GArray) accepted = g_array_new(false, false, sizeof(AcceptedRow));
    for (unsigned i = 0; i < outline->changes->len; i++) {
        const Row *row = outline->changes->pdata[i];
        if (row->accepted.by)
            g_array_append_vals(accepted, &(AcceptedRow){ row->name, &row->accepted, row_has_ratio(row) }, 1);
    }
    bool invites = report->context.pull_request > 0 && report->tally.of[VERDICT_REGRESSED] > accepted->len;
    if (invites || accepted->len > 0)
        append_acceptances(out, accepted, invites);
}

void write_accepted_count(Writer writer, unsigned accepted, unsigned open)
{
    if (accepted > 0 && open > 0)
        write_format(writer, "; %u accepted", accepted);
    else if (accepted > 0)
        write_own(writer, "; accepted");
}

char *markdown_with_acceptances(const char *markdown, const GArray *accepted, unsigned open)
{
    const char *rest = markdown + strcspn(markdown, "\n");
    g_autofree char *heading = g_strndup(markdown, (size_t)(rest - markdown));
    g_auto(GStrv) parts = g_regex_split_simple("; (?:\\d+ )?accepted$", heading, G_REGEX_RAW, 0);
    GString *out = g_string_new(parts[0]);
    if (open == 0 && g_str_has_prefix(out->str, "### 🔴"))
        g_string_replace(out, "🔴", "☑️", 1);
    write_accepted_count((Writer){ out, DIALECT_MARKDOWN }, accepted->len, open);

    const char *start = strstr(rest, PART_START), *end = start ? strstr(start, PART_END) : NULL;
    /* A comment that was cut to fit may lack the part. */
    if (end)
        g_string_append_len(out, rest, start - rest);
    else
        g_string_append(out, "\n\n");
    append_acceptances(out, accepted, open > 0);
    return g_string_free(g_string_append(out, end ? end + strlen(PART_END) : rest + strspn(rest, "\n")), false);
}
