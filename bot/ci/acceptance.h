/* What the words of /benchmark accept mean, and what they do to a PullState. */
#pragma once

#include "bot/ci/pull_state.h"

typedef struct {
    const char *words; /* what follows "accept"; valid UTF-8 */
    const char *by;
    const char *head; /* the pull request's head commit */
    gint64 written_s; /* by GitHub's clock; its writer can have seen only what was posted before that */
} AcceptComment;

/* Returns how many regressions it accepted. With none, `state` is unchanged. *reply is Markdown that says why, or what
 * else its writer should know; or NULL. */
unsigned pull_state_accept(PullState *state, const AcceptComment *comment, char **reply);
