#include "report/render/markdown/variants.h"

#include <math.h>

#include "report/render/figures.h"
#include "report/render/labels.h"

enum { MAX_VARIANTS = 8, MAX_BENCHMARKS = 20 };

/* Both lists own their strings, and are in order of first appearance. */
typedef struct {
    GPtrArray *variants, *benchmarks;
    const Row *cells[MAX_BENCHMARKS][MAX_VARIANTS];
    bool is_cut;
} Sheet;

/* `most` when it is new and there is no room. */
static unsigned place_of(GPtrArray *list, const char *text, unsigned most)
{
    unsigned place = list->len;
    if (!g_ptr_array_find_with_equal_func(list, text, g_str_equal, &place) && list->len < most)
        g_ptr_array_add(list, g_strdup(text));
    return place;
}

static void fill(Sheet *sheet, const Group *group)
{
    for (unsigned i = 0; i < group->rows->len; i++) {
        const Row *row = group->rows->pdata[i];
        if (!row->variant || !*row->variant || !row->is_main || !isfinite(row->head.value))
            continue;
        g_autofree char *name = row_without_variant(row, row->name);
        g_autofree char *title = g_strjoin(row->platform ? " on " : "", row->variant + 1, row->platform, NULL);
        unsigned line = place_of(sheet->benchmarks, name, MAX_BENCHMARKS),
                 column = place_of(sheet->variants, title, MAX_VARIANTS);
        if (line < MAX_BENCHMARKS && column < MAX_VARIANTS)
            sheet->cells[line][column] = row;
        else
            sheet->is_cut = true;
    }
}

/* Either row may be NULL. */
static void write_value(Writer cell, const Row *row, const Row *first)
{
    write_figure(cell,
                 figure_value(row ? row->head.value : NAN, row ? row->unit : "", first ? first->head.value : NAN));
    double ratio =
        row && first && row != first ? row->head.value * unit_factor(row->unit, first->unit) / first->head.value : NAN;
    if (!(ratio > 0 && isfinite(ratio)))
        return;
    write_own(cell, " (");
    write_figure(cell, figure_factor(ratio));
    write_own(cell, ")");
}

void append_variants(GString *out, const Group *group)
{
    g_autoptr(GPtrArray) variants = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) benchmarks = g_ptr_array_new_with_free_func(g_free);
    Sheet sheet = { variants, .benchmarks = benchmarks };
    fill(&sheet, group);
    if (variants->len < 2)
        return;
    Writer cell = { out, DIALECT_CELL };
    write_format(cell, "%s variants after this change, with their ratios to the first:\n\n| Benchmark ",
                 sheet.is_cut ? "Some of the" : "The");
    for (unsigned column = 0; column < variants->len; column++) {
        write_own(cell, "| ");
        write_name(cell, variants->pdata[column]);
        write_own(cell, " ");
    }
    write_own(cell, "|\n|---");
    for (unsigned column = 0; column < variants->len; column++)
        write_own(cell, "|--:");
    for (unsigned line = 0; line < benchmarks->len; line++) {
        write_own(cell, "|\n| ");
        write_name(cell, benchmarks->pdata[line]);
        for (unsigned column = 0; column < variants->len; column++) {
            write_own(cell, " | ");
            write_value(cell, sheet.cells[line][column], sheet.cells[line][0]);
        }
        write_own(cell, " ");
    }
    write_own(cell, "|\n\n");
}
