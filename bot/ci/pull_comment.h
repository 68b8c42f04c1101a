/* Keeping one comment on a pull request: finding it, and deciding whether to edit it, replace it or leave it be. */
#pragma once

#include "bot/ci/comment_text.h"
#include "github/comments.h"

typedef enum {
    TEXT_RUNNING,
    TEXT_REPORT,
    TEXT_NO_REPORT, /* the job failed or was cancelled, or its report was refused */
} CommentTextKind;

typedef struct {
    CommentTextKind kind;
    const char *markdown;
    const Marker *marker;
    bool only_update; /* with no comment yet, post none */
} CommentText;

typedef struct {
    const GitHub *github;
    unsigned pull;
    char *author; /* owned; NULL until it is known */
    char *url;    /* owned; of the comment, if there is one that we know of */
} PullComment;

void pull_comment_clear(PullComment *own);

/* Sets *found to the comment of the job `id`, and fills in its marker; or to NULL when there is none. */
bool pull_comment_find(PullComment *own, const char *id, Comment **found, Marker *marker, GError **error);

/* Succeeds without writing when the comment is about a newer commit. */
bool pull_comment_write(PullComment *own, const CommentText *text, GError **error);

/* Removes the comment of the job `id` if it still says "running" for the commit and the run of `marker`. */
bool pull_comment_remove_running(PullComment *own, const char *id, const Marker *marker, GError **error);
