/* Keeping one comment on a pull request: finding it, and editing or replacing it. */
#pragma once

#include "bot/ci/pull_state.h"
#include "github/comments.h"

typedef struct {
    const GitHub *github;
    unsigned pull;
    const char *id; /* of the job; may be NULL */
    char *author;   /* owned; NULL until it is known */
    char *url;      /* owned; of the comment, if there is one that we know of */

    /* As pull_comment_read last saw them. */
    GPtrArray *all;       /* Comment */
    const Comment *shown; /* ours; NULL when there is none */
} PullComment;

void pull_comment_clear(PullComment *own);

/* The state that the comment holds now, which is blank when there is no comment. */
PullState *pull_comment_read(PullComment *own, GError **error);

/* Whether `shown`, which the comment holds, is about a newer commit than `run` is. */
bool pull_comment_is_newer(const PullComment *own, const PullState *shown, const RunIdentity *run);

/* These two follow a pull_comment_read that succeeded. An edit notifies nobody, so news is posted `afresh`. */
bool pull_comment_write(PullComment *own, const char *body, bool afresh, GError **error);
bool pull_comment_remove(PullComment *own, GError **error);
