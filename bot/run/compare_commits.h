/* The one function that compares two commits. */
#pragma once

#include "bot/run/builds.h"

/* The supervisor must have been started. `builds` is filled in, unless an earlier call for the same commits has done
 * so. Once anything was measured there is a report, and `error` may be set as well, when the store failed. */
Report *compare_commits(const RunRequest *request, Builds *builds, GError **error);
