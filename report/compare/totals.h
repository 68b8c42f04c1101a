/* What a list of rows comes to. It needs only what a saved report holds. */
#pragma once

#include "report/model/report.h"

/* Of the primary `rows` that are positive on both sides. It has an interval when most of them do. */
Geomean geomean_of(const GPtrArray *rows);

Tally tally_of(const GPtrArray *rows);
