/* Cells aligned for a terminal. Their text is printable, but for colour sequences. */
#pragma once

#include "report/render/writer.h"

typedef struct {
    bool right;     /* aligned to the right */
    bool elastic;   /* may be shortened to fit; its cells below the first line have no colours */
    bool optional;  /* may be left out to fit, from the right */
    unsigned width; /* for the grid's own use */
} GridColumn;

typedef struct {
    GArray *columns; /* GridColumn; all are added before the first cell */
    GString *text;   /* append a cell's text here, then end the cell */
} Grid;

Grid *grid_new(void);
void grid_free(Grid *grid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grid, grid_free)

/* With a column for each of the NULL-terminated titles. One that starts with ">" is aligned to the right. */
Grid *grid_new_titled(const char *const *titles);

/* Ends a cell with this untrusted text, which may be NULL. */
void grid_add_cell(Grid *grid, const char *text);

void grid_add_column(Grid *grid, GridColumn column);
void grid_end_cell(Grid *grid);

/* Ends, between two rows, a line that spans all columns. */
void grid_end_heading(Grid *grid);

/* Appends the lines, within `width` if that can be done and it is not 0. The first line holds the titles. */
void grid_print(Grid *grid, GString *out, unsigned width);
