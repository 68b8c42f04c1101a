/* What a table's cells say. */
#pragma once

#include "report/render/table.h"

void write_column_title(Writer writer, const Table *table, const Column *column);
void write_cell(Writer writer, const Table *table, const Column *column, const Row *row);

/* The table of a sweep's slices. */
typedef enum {
    SLICE_KEY,
    SLICE_VALUE,
    SLICE_COUNT,
    SLICE_GEOMEAN,
    SLICE_BARS,
    SLICE_CHANGES,
    SLICE_COLUMNS
} SliceColumn;

extern const char *const slice_column_titles[SLICE_COLUMNS];

void write_slice_cell(Writer writer, const GPtrArray *slices, unsigned index, SliceColumn column);
