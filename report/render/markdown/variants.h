/* The variants of a suite's matrix, side by side. */
#pragma once

#include "report/model/report.h"

/* A table of the head's values, with a column for each variant and its ratio to the first. It appends nothing for a
 * group with fewer than two variants. */
void append_variants(GString *out, const Group *group);
