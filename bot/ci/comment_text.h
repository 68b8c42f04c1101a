/* The texts that benchbot posts: a job's one comment and its status, which are rendered from a PullState. */
#pragma once

#include "bot/ci/pull_state.h"

/* Gives `state` as much of the text of its latest report as the comment of the job `id` has room for. */
void comment_fit_report(PullState *state, const Report *report, const char *id);

/* The whole comment of the job `id`, which may be NULL, with its marker. It is at most COMMENT_MAX_BYTES long: what
 * there is no room for is first taken out of `state`. */
char *comment_text(PullState *state, const char *id);

/* The same without the job's id and the marker. */
char *comment_markdown(const PullState *state);

/* For the commit status. It is plain text. */
char *comment_description(const PullState *state);

/* Untrusted text as a block in which nothing is markup, and no secret shows. It ends with a blank line. */
char *comment_literal(const char *text);
