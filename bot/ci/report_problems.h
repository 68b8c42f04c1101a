/* What a report adds to a list of problems, and what it takes from it. */
#pragma once

#include "bot/ci/problems.h"

/* Removes what `report` rules out, and adds what it found. `is_thorough` says that it rules out even problems that were
 * forgotten. Returns whether it has an open regression that the last report did not have. */
bool problems_add_report(GPtrArray *problems, const Report *report, bool is_thorough);

/* Marks the regressions of `report` that are within an accepted size. */
void problems_mark_accepted(const GPtrArray *problems, Report *report);
