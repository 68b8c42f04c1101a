/* The two commits of a run, as builds. */
#pragma once

#include "bot/build/build.h"
#include "bot/run/request.h"

/* The baseline's is NULL when it is not measured. */
typedef struct {
    Build *of[SIDE_COUNT];
    GPtrArray *changed;          /* the paths of the sources that differ between them; NULL without a baseline */
    Cache *cache;                /* in which they are kept; may be NULL */
    GPtrArray *warnings, *notes; /* for the report, from checking them out */
} Builds;

void builds_clear(Builds *builds);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Builds, builds_clear)

/* Checks out both, and applies the overlay. Aligned builds get folders of their own. */
bool builds_check_out(Builds *builds, const RunRequest *request, bool uses_cache, bool aligned, GError **error);
