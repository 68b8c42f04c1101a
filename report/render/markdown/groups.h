/* A folded section for each group: its slices, its chart and its table. */
#pragma once

#include "report/render/markdown/budget.h"
#include "report/render/outline.h"

/* Spends the budget first on the groups with changes, then on the tables of quiet ones, and last on their charts. */
void append_groups(GString *out, const Outline *outline, Budget *budget, Omissions *omitted);
