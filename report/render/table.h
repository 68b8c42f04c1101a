/* Which columns a list of rows needs, and what goes in their cells. The comment and the terminal each lay them out. */
#pragma once

#include "report/render/outline.h"
#include "report/render/writer.h"

/* In their usual order. */
typedef enum {
    COLUMN_MARK,
    COLUMN_PLATFORM,
    COLUMN_SUITE,
    COLUMN_NAME,
    COLUMN_FAMILY, /* instead of the name, beside parameters */
    COLUMN_PARAM,
    COLUMN_LABEL,
    COLUMN_METRIC,
    COLUMN_OTHER, /* a further baseline */
    COLUMN_BASE,
    COLUMN_HEAD,
    COLUMN_CHANGE,
    COLUMN_RELATIVE,
    COLUMN_BARS,
    COLUMN_NOTE,
} ColumnKind;

typedef struct {
    ColumnKind kind;
    const char *key; /* of a parameter */
    unsigned index;  /* in Report.baselines */
} Column;

typedef struct {
    const Outline *outline;
    const char *group; /* NULL unless it is one group's table */
    GArray *columns;   /* Column */

} Table;

/* A table of `rows`, which are not empty. A group's table may show each side's noise, and leaves out what the
 * group's title says. Everything is borrowed. */
Table *table_new(const Outline *outline, const GPtrArray *rows, const char *group);
void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

const Column *table_column(const Table *table, unsigned index);
bool table_has(const Table *table, ColumnKind kind);

void table_drop(Table *table, ColumnKind kind);

/* It holds figures that line up on the right. */
bool column_is_numeric(const Column *column);

/* The row's name without a long group name, such as a package's path, that it starts with. Borrowed. */
const char *name_in_group(const char *name, const char *group);
