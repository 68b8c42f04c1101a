/* Finding the commit behind a change.
 *
 * The commit in the middle is measured against the older end, until its change is known to be under or over half of the
 * whole. The one that is left must show the change against its own parent, since noise can send a search astray. */
#pragma once

#include "bot/run/run.h"

/* Like compare_commits, and then gives the report a Bisection for its worst regression, or else its best improvement.
 * The request's head is a commit. */
Report *bisect_commits(Run *run, const RunRequest *request, GError **error);
