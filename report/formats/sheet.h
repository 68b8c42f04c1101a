/* CSV and TSV as people have them: any usual separator or decimal mark, headings in any case, other text around them,
 * blank rows, and a header that comes again or changes. */
#pragma once

#include "report/formats/source.h"

typedef struct Sheet Sheet;

/* Wherever a heading is asked for, "a|b" takes the first of those that the sheet has. "time" also finds "time (ms)". */
typedef struct {
    const char *const *required; /* the headings by which the header is known; NULL-terminated */
    unsigned unnamed_columns;    /* cells that rows may have beyond the header's */
    bool may_group_digits;       /* as people do, and harnesses do not */
    void (*read_row)(Source *source, Sheet *row, void *data);
} SheetLayout;

/* Whether there was a header. */
bool sheet_read(Source *source, const SheetLayout *layout, void *data);

unsigned sheet_width(const Sheet *row);
const char *sheet_heading(const Sheet *row, unsigned column);

enum { NO_COLUMN = -1 };

int sheet_column(Sheet *row, const char *heading);

/* Trimmed; "" when there is no such cell. */
const char *sheet_cell_at(const Sheet *row, int column);
const char *sheet_cell(Sheet *row, const char *heading);

/* The decimal mark of a cell, as far as the settings and the rest of the sheet tell; else 0. */
char sheet_decimal_mark(const Sheet *row, int column);

/* NAN when there is no such column or the cell is blank. Fails the source when it holds no number, or the row ends
 * before it. What follows the number goes to `unit`; with that NULL, nothing may. */
double sheet_number_at(Sheet *row, int column, const char **unit);
double sheet_number(Sheet *row, const char *heading);
