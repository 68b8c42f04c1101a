/* The two commits of a run, as builds. */
#pragma once

#include "bot/build/build.h"
#include "bot/run/request.h"
#include "report/compare/measurements.h"

/* The baseline's is NULL when it is not measured. */
typedef struct {
    Build *of[SIDE_COUNT];
    GPtrArray *changed; /* the paths of the sources that differ between them; NULL without a baseline */
    Cache *cache;       /* in which they are kept; may be NULL */
} Builds;

void builds_clear(Builds *builds);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Builds, builds_clear)

/* Checks out and builds both, unless that is done or there is no suite. A baseline that is only there to confirm is not
 * built yet. Adds what is in doubt to `all`. */
bool builds_make(Builds *builds, const RunRequest *request, Measurements *all, GError **error);

/* Checks out both, in the cache if that is asked for, and applies the overlay. Adds what is in doubt to
 * `all`. Aligned builds get folders of their own. */
bool builds_check_out(Builds *builds, const RunRequest *request, bool aligned, Measurements *all, GError **error);
