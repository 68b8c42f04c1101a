#include "report/render/grid.h"

#include <string.h>

#include "charts/label.h"

enum { GAP = 2, NARROWEST_ELASTIC = 24, WIDEST_ALIGNED = 120 };

/* In Grid.text a tab ends a cell, and a line feed a heading. */
#define ENDS "\t\n"

Grid *grid_new(void)
{
    Grid *grid = g_new(Grid, 1);
    *grid = (Grid){ .columns = g_array_new(false, false, sizeof(GridColumn)), .text = g_string_new(NULL) };
    return grid;
}

void grid_free(Grid *grid)
{
    g_array_unref(grid->columns);
    g_string_free(grid->text, true);
    g_free(grid);
}

void grid_add_column(Grid *grid, GridColumn column)
{
    g_array_append_val(grid->columns, column);
}

Grid *grid_new_titled(const char *const *titles)
{
    Grid *grid = grid_new();
    for (; *titles; titles++) {
        grid_add_column(grid, (GridColumn){ .right = **titles == '>' });
        grid_add_cell(grid, *titles + (**titles == '>'));
    }
    return grid;
}

void grid_add_cell(Grid *grid, const char *text)
{
    write_name((Writer){ grid->text, DIALECT_PLAIN }, text);
    grid_end_cell(grid);
}

void grid_end_cell(Grid *grid)
{
    g_string_append_c(grid->text, '\t');
}

void grid_end_heading(Grid *grid)
{
    g_string_append_c(grid->text, '\n');
}

static GridColumn *column_at(const Grid *grid, size_t cell)
{
    return &g_array_index(grid->columns, GridColumn, cell % grid->columns->len);
}

static unsigned visible_width(const char *text, size_t length)
{
    unsigned width = label_width(text, length);
    for (const char *escape = text; (escape = memchr(escape, '\033', (size_t)(text + length - escape))); escape++)
        width -= (unsigned)strcspn(escape, "m") + 1;
    return width;
}

/* One huge cell sticks out, rather than pushing every line's figures off the screen. */
static void measure(Grid *grid)
{
    size_t cell = 0;
    for (const char *text = grid->text->str; *text;) {
        size_t length = strcspn(text, ENDS);
        if (text[length] == '\t') {
            GridColumn *column = column_at(grid, cell++);
            unsigned width = visible_width(text, length);
            column->width = CLAMP(width, column->width, WIDEST_ALIGNED);
        }
        text += length + 1;
    }
}

static unsigned excess(const Grid *grid, unsigned width)
{
    unsigned total = 0;
    for (unsigned i = 0; i < grid->columns->len; i++)
        total += column_at(grid, i)->width ? column_at(grid, i)->width + (total ? GAP : 0) : 0;
    return total > width ? total - width : 0;
}

static void fit(Grid *grid, unsigned width)
{
    for (unsigned i = grid->columns->len; i-- > 0;)
        if (column_at(grid, i)->optional && excess(grid, width) > 0)
            column_at(grid, i)->width = 0;
    for (unsigned i = 0; i < grid->columns->len; i++) {
        GridColumn *column = column_at(grid, i);
        unsigned over = excess(grid, width);
        if (column->elastic && column->width > NARROWEST_ELASTIC)
            column->width -= MIN(over, column->width - NARROWEST_ELASTIC);
    }
}

static void append_spaces(GString *out, unsigned count)
{
    g_string_set_size(out, out->len + count);
    memset(out->str + out->len - count, ' ', count);
}

static void append_cell(GString *out, const GridColumn *column, const char *text, size_t length, bool may_shorten)
{
    unsigned width = visible_width(text, length);
    g_autofree char *shortened = NULL;
    if (may_shorten && column->elastic && width > column->width) {
        g_autofree char *whole = g_strndup(text, length);
        text = shortened = label_shorten(whole, column->width);
        length = strlen(text);
        width = label_width(text, length);
    }
    unsigned padding = column->width > width ? column->width - width : 0;
    append_spaces(out, column->right ? padding : 0);
    g_string_append_len(out, text, (gssize)length);
    append_spaces(out, (column->right ? 0 : padding) + GAP);
}

static void end_line(GString *out)
{
    while (out->len > 0 && out->str[out->len - 1] == ' ')
        g_string_truncate(out, out->len - 1);
    g_string_append_c(out, '\n');
}

void grid_print(Grid *grid, GString *out, unsigned width)
{
    measure(grid);
    if (width > 0)
        fit(grid, width);
    size_t cell = 0;
    for (const char *text = grid->text->str; *text;) {
        size_t length = strcspn(text, ENDS);
        bool is_heading = text[length] == '\n';
        if (is_heading)
            g_string_append_len(out, text, (gssize)length);
        else if (column_at(grid, cell)->width > 0)
            append_cell(out, column_at(grid, cell), text, length, width > 0 && cell >= grid->columns->len);
        if (is_heading || ++cell % grid->columns->len == 0)
            end_line(out);
        text += length + 1;
    }
}
