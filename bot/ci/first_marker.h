/* The marker's first format, which listed regressions and acceptances, and left the rest to the comment's text. */
#pragma once

#include "bot/ci/pull_state.h"

/* Fills in a new `state` from the text above the marker, and from the marker's field `regressions`. */
void first_marker_read(PullState *state, const char *markdown, const char *regressions, gint64 updated_s);
