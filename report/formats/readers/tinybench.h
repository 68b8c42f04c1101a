/* Tinybench's statistics, which Vitest's JSON holds too. */
#pragma once

#include "report/formats/documents.h"

/* Adds `reading` with the times in `figures`: an object with `mean` in ms, and perhaps a median and `samples`.
 * Without a mean it has failed. */
void tinybench_add_figures(Source *source, Reading reading, const cJSON *figures);
