/* Finding the commit behind a change. */
#pragma once

#include "bot/run/run.h"

/* Like compare_commits, and then gives the report a Bisection for its worst regression, or else its best improvement.
 * The request's head is a commit. */
Report *bisect_commits(Run *run, const RunRequest *request, GError **error);
