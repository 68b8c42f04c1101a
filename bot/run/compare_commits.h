/* Comparing two commits, from the first pass to the report. */
#pragma once

#include "bot/run/run.h"

/* Opens `run`, which the caller clears. Once anything was measured there is a report, and `error` may be set as well,
 * when the store failed. */
Report *compare_commits(Run *run, const RunRequest *request, GError **error);
