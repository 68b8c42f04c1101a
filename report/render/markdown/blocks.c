#include "report/render/markdown/blocks.h"

#include <string.h>

#include "charts/label.h"
#include "report/model/order.h"
#include "report/render/cells.h"

/* For the line that counts the rows left out, and the end of the fold that a table may be in. */
enum { TABLE_END_BYTES = 64 };

/* A comment on github.com, roughly, in pixels. */
enum { PAGE_WIDTH = 810, CELL_PADDING = 27, CHARACTER_WIDTH = 7, ROWS_MEASURED = 12 };

#define NO_BREAK_SPACE "\u00a0"

Writer fold_start(GString *out)
{
    g_string_append(out, "<details><summary>");
    return (Writer){ out, DIALECT_HTML };
}

void fold_body(GString *out)
{
    g_string_append(out, "</summary>\n\n");
}

void fold_end(GString *out)
{
    g_string_append(out, "</details>\n\n");
}

static Writer start_cell(GString *out)
{
    g_string_append(out, "| ");
    return (Writer){ out, DIALECT_CELL };
}

static void end_cell(GString *out, bool last)
{
    if (out->str[out->len - 1] != ' ')
        g_string_append_c(out, ' ');
    g_string_append(out, last ? "|\n" : "");
}

/* A browser that is short of room would otherwise part a figure from its unit. */
static void keep_together(GString *out, size_t start)
{
    for (char *space = NULL; (space = strchr(out->str + start, ' '));) {
        start = (size_t)(space - out->str);
        g_string_insert(g_string_erase(out, (gssize)start, 1), (gssize)start, NO_BREAK_SPACE);
    }
}

static void append_titles(GString *out, const Table *table, bool crowded)
{
    for (unsigned i = 0; i < table->columns->len; i++) {
        Writer writer = start_cell(out);
        size_t start = out->len;
        write_column_title(writer, table, table_column(table, i));
        /* Or a browser would break a bar of dashes over lines. */
        if (crowded && table_column(table, i)->kind == COLUMN_BARS)
            keep_together(out, start);
        end_cell(out, i + 1 == table->columns->len);
    }
    for (unsigned i = 0; i < table->columns->len; i++)
        g_string_append(out, column_is_numeric(table_column(table, i)) ? "|--:" : "|---");
    g_string_append(out, "|\n");
}

static unsigned column_width(const Table *table, const Column *column, const GPtrArray *rows)
{
    g_autoptr(GString) cell = g_string_new(NULL);
    write_column_title((Writer){ cell, DIALECT_PLAIN }, table, column);
    unsigned width = label_width(cell->str, cell->len);
    for (unsigned i = 0; i < rows->len && i < ROWS_MEASURED; i++) {
        write_cell((Writer){ g_string_truncate(cell, 0), DIALECT_PLAIN }, table, column, rows->pdata[i]);
        width = MAX(width, label_width(cell->str, cell->len));
    }
    return CELL_PADDING + CHARACTER_WIDTH * (width + 1);
}

/* Whether the columns up to `last` are likely to be wider than the page. */
static bool overflows(const Table *table, const GPtrArray *rows, ColumnKind last)
{
    unsigned total = 0;
    for (unsigned i = 0; i < table->columns->len; i++)
        if (table_column(table, i)->kind <= last)
            total += column_width(table, table_column(table, i), rows);
    return total > PAGE_WIDTH;
}

/* The change must be seen without scrolling. Bars and relative performance only restate it, so they are
 * left to the group's own table. Returns whether the table is still too wide. */
static bool fit_to_page(Table *table, const GPtrArray *rows)
{
    if (!table->group) {
        table_drop(table, COLUMN_BARS);
        table_drop(table, COLUMN_RELATIVE);
    }
    if (table_has(table, COLUMN_CHANGE) && overflows(table, rows, COLUMN_CHANGE)) {
        table_drop(table, COLUMN_CHANGE);
        g_array_insert_vals(table->columns, table_has(table, COLUMN_MARK), &(Column){ .kind = COLUMN_CHANGE }, 1);
    }
    return overflows(table, rows, COLUMN_NOTE);
}

static char *render_line(const Table *table, const Row *row, bool crowded)
{
    GString *line = g_string_new(NULL);
    for (unsigned i = 0; i < table->columns->len; i++) {
        const Column *column = table_column(table, i);
        Writer writer = start_cell(line);
        size_t start = line->len;
        write_cell(writer, table, column, row);
        bool is_figure = column_is_numeric(column) || column->kind == COLUMN_CHANGE;
        if (crowded && is_figure && !strchr(line->str + start, '`'))
            keep_together(line, start);
        end_cell(line, i + 1 == table->columns->len);
    }
    return g_string_free(line, false);
}

/* The lines of as many of the first rows as fit in `room` bytes, by row. */
static GHashTable *render_lines(const Table *table, const GPtrArray *by_size, bool crowded, size_t room)
{
    GHashTable *lines = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (unsigned i = 0; i < by_size->len; i++) {
        g_autofree char *line = render_line(table, by_size->pdata[i], crowded);
        if (strlen(line) > room)
            break;
        room -= strlen(line);
        g_hash_table_insert(lines, by_size->pdata[i], g_steal_pointer(&line));
    }
    return lines;
}

unsigned append_table(GString *out, const Outline *outline, const GPtrArray *rows, const char *group, unsigned max_rows,
                      size_t max_length)
{
    if (rows->len == 0 || out->len >= max_length)
        return 0;
    g_autoptr(Table) table = table_new(outline, rows, group);
    g_autoptr(GPtrArray) by_size = g_ptr_array_copy((GPtrArray *)rows, NULL, NULL);
    rows_sort(by_size, row_order_size);
    g_ptr_array_set_size(by_size, (int)MIN(rows->len, max_rows));
    bool crowded = fit_to_page(table, by_size);

    size_t start = out->len;
    append_titles(out, table, crowded);
    size_t used = out->len + TABLE_END_BYTES;
    g_autoptr(GHashTable) lines = render_lines(table, by_size, crowded, max_length - MIN(max_length, used));
    unsigned shown = g_hash_table_size(lines);
    if (shown == 0) {
        g_string_truncate(out, start);
        return 0;
    }
    for (unsigned i = 0; i < rows->len; i++) {
        const char *line = g_hash_table_lookup(lines, rows->pdata[i]);
        g_string_append(out, line ? line : "");
    }
    if (shown < rows->len)
        g_string_append_printf(out, "\n… and %u more.\n", rows->len - shown);
    g_string_append_c(out, '\n');
    return shown;
}

void append_slices(GString *out, const GPtrArray *slices)
{
    if (slices->len == 0)
        return;
    for (SliceColumn column = 0; column < SLICE_COLUMNS; column++) {
        write_prose(start_cell(out), slice_column_titles[column]);
        end_cell(out, column + 1 == SLICE_COLUMNS);
    }
    for (SliceColumn column = 0; column < SLICE_COLUMNS; column++)
        g_string_append(out, column == SLICE_COUNT ? "|--:" : "|---");
    g_string_append(out, "|\n");
    for (unsigned i = 0; i < slices->len; i++) {
        for (SliceColumn column = 0; column < SLICE_COLUMNS; column++) {
            write_slice_cell(start_cell(out), slices, i, column);
            end_cell(out, column + 1 == SLICE_COLUMNS);
        }
    }
    g_string_append_c(out, '\n');
}

unsigned append_open_and_folded(GString *out, const Outline *outline, const GPtrArray *open, const GPtrArray *rest,
                                const char *what, size_t max_length)
{
    unsigned shown = append_table(out, outline, open, NULL, G_MAXUINT, max_length);
    if (shown < open->len)
        return shown;
    size_t start = out->len;
    Writer title = fold_start(out);
    write_format(title, "%u more %s", rest->len, what);
    fold_body(out);
    unsigned folded = append_table(out, outline, rest, NULL, G_MAXUINT, max_length);
    fold_end(out);
    g_string_truncate(out, folded ? out->len : start);
    return shown + folded;
}

unsigned append_list(GString *out, const Outline *outline, const GPtrArray *rows, unsigned open_count, const char *what,
                     size_t max_length)
{
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    for (unsigned i = 0; i < rows->len; i++)
        g_ptr_array_add(i < open_count || rows->len <= open_count + NOT_WORTH_FOLDING ? open : rest, rows->pdata[i]);
    return append_open_and_folded(out, outline, open, rest, what, max_length);
}
