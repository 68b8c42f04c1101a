/* Keeping one comment on a pull request: finding it, and deciding whether to edit it, replace it or leave it be. */
#pragma once

#include "bot/ci/comment.h"
#include "github/client.h"

typedef enum {
    STICKY_RUNNING,
    STICKY_REPORT,
    STICKY_NO_REPORT, /* the job failed or was cancelled */
} StickyKind;

typedef struct {
    StickyKind kind;
    const char *markdown;
    const Marker *marker;
    bool only_update; /* with no comment yet, post none */
} StickyText;

typedef struct {
    const GitHub *github;
    unsigned pull;
    char *author; /* owned; NULL until it is known */
    char *url;    /* owned; of the comment, if there is one that we know of */
} Sticky;

void sticky_clear(Sticky *sticky);

/* Succeeds without writing when the comment is about a newer commit. */
bool sticky_write(Sticky *sticky, const StickyText *text, GError **error);
