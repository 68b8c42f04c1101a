/* The hidden line that ends a job's one comment. The comment is found again by it, and it holds the PullState. */
#pragma once

#include "bot/ci/pull_state.h"

/* `id` is that of the job, and may be NULL, here and below. */
char *marker_write(const PullState *state, const char *id);

/* Whether `body` has that job's marker, and does not merely quote one. */
bool marker_is_in(const char *body, const char *id);

/* The state in a comment that was last written at `updated_s`. What cannot be read of it counts as unknown. */
PullState *marker_read(const char *body, gint64 updated_s);
