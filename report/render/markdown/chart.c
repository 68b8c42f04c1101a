#include "report/render/markdown/chart.h"

#include <math.h>
#include <stddef.h>

#include "charts/gantt.h"
#include "report/model/order.h"
#include "report/render/figures.h"
#include "report/render/labels.h"
#include "report/render/table.h"

enum { MAX_CHARTED = 10, FEW_PARAMS = 2 };

static Writer plain_writer(void)
{
    return (Writer){ g_string_new(NULL), DIALECT_PLAIN };
}

/* Hands the writer's text to `texts`, and lends it back. */
static const char *keep(GPtrArray *texts, Writer writer)
{
    char *text = g_string_free(writer.out, false);
    g_ptr_array_add(texts, text);
    return text;
}

static void write_qualifier(Writer writer, const GPtrArray *rows, const Row *row, size_t offset)
{
    const char *qualifier = G_STRUCT_MEMBER(char *, row, offset);
    if (qualifier && texts_differ(rows, offset)) {
        write_name(writer, qualifier);
        write_own(writer, ": ");
    }
}

static Writer pair_name(const Group *group, const GPtrArray *charted, const Row *row)
{
    Writer writer = plain_writer();
    write_qualifier(writer, charted, row, offsetof(Row, platform));
    if (g_strcmp0(row->suite, row->name) != 0)
        write_qualifier(writer, charted, row, offsetof(Row, suite));
    write_qualifier(writer, charted, row, offsetof(Row, metric));
    if (params_count(row->params) <= FEW_PARAMS) {
        write_name(writer, name_in_group(row->name, group->name));
        return writer;
    }
    write_qualifier(writer, charted, row, offsetof(Row, family));
    for (unsigned i = 0; i < params_count(row->params); i++) {
        write_own(writer, i ? ", " : "");
        write_name(writer, params_at(row->params, i)->value);
    }
    return writer;
}

static Writer bar_label(const char *word, const Row *row, const Side *side)
{
    Writer writer = plain_writer();
    write_own(writer, word);
    write_figure(writer, figure_value(side->value, row->unit, figure_reference(row->base.value, row->head.value)));
    if (side == &row->head) {
        write_own(writer, ", ");
        write_figure(writer, row_change_text(row));
    }
    return writer;
}

static GPtrArray *choose_rows(const Group *group)
{
    GPtrArray *rows = g_ptr_array_new();
    for (unsigned i = 0; i < group->compared->len; i++) {
        Row *row = group->compared->pdata[i];
        if (row_is_worth_drawing(row) && row->base.value > 0 && row->head.value >= 0 && isfinite(row->change))
            g_ptr_array_add(rows, row);
    }
    if (rows->len > MAX_CHARTED) {
        rows_sort(rows, row_order_size);
        g_ptr_array_set_size(rows, MAX_CHARTED);
        rows_sort(rows, row_order_natural);
    }
    return rows;
}

void append_chart(GString *out, const Outline *outline, const Group *group)
{
    g_autoptr(GPtrArray) rows = choose_rows(group);
    if (rows->len == 0)
        return;
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    const char *head_word = is_of_pull_request(outline->report) ? "PR " : "head ";
    GanttPair pairs[MAX_CHARTED];
    for (unsigned i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        GanttTone tone = row->verdict == VERDICT_REGRESSED ? GANTT_BAD : GANTT_GOOD;
        pairs[i] = (GanttPair){
            .name = keep(texts, pair_name(group, rows, row)),
            .first_label = keep(texts, bar_label("base ", row, &row->base)),
            .second_label = keep(texts, bar_label(head_word, row, &row->head)),
            .ratio = 1 + row->change,
            .tone = row_is_flagged(row) ? tone : GANTT_NEUTRAL,
        };
    }
    Writer title = plain_writer();
    if (rows->len == MAX_CHARTED && group->compared->len > MAX_CHARTED)
        write_format(title, "The %u biggest changes of %u", rows->len, group->compared->len);
    else
        write_name(title, *group->name ? group->name : "Benchmarks");
    write_own(title, " (base = 100)");

    g_string_append(out, "```mermaid\n");
    gantt_append(out, keep(texts, title), pairs, rows->len);
    g_string_append(out, "```\n\n");
}
