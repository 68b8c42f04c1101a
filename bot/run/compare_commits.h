/* The one function that compares two commits. */
#pragma once

#include "bot/build/build.h"
#include "bot/run/request.h"

/* The baseline's is NULL when it is not measured. */
typedef struct {
    Build *of[SIDE_COUNT];
} Builds;

void builds_clear(Builds *builds);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Builds, builds_clear)

/* The supervisor must have been started. `builds` is filled in, unless an earlier call for the same commits has done
 * so. Once anything was measured there is a report, and `error` may be set as well, when the store failed. */
Report *compare_commits(const RunRequest *request, Builds *builds, GError **error);
