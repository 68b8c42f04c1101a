/* What a list of rows comes to. It needs only what a saved report holds. */
#pragma once

#include "report/model/report.h"

/* Of the primary `rows` that are positive on both sides, but for watched ones and those traced to code layout. It has
 * an interval when most of them do. `kind` chooses among them, unless it is FIGURE_KINDS. */
Geomean geomean_of(const GPtrArray *rows, FigureKind kind);

/* The same for the first kind that any of them has. */
Geomean geomean_to_show(const GPtrArray *rows);

Tally tally_of(const GPtrArray *rows);
