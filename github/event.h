/* The event that started a workflow. */
#pragma once

#include "github/pull.h"

typedef enum {
    EVENT_NONE, /* not in a workflow */
    EVENT_PULL_REQUEST,
    EVENT_PULL_REQUEST_TARGET,
    EVENT_ISSUE_COMMENT,
    EVENT_WORKFLOW_DISPATCH,
    EVENT_WORKFLOW_RUN,
    EVENT_MERGE_GROUP,
    EVENT_PUSH,
    EVENT_SCHEDULE,
    EVENT_RELEASE,
    EVENT_OTHER,
} EventKind;

/* What a payload does not say is 0 or NULL. */
typedef struct {
    EventKind kind;

    /* All of it for an event of the pull request itself; its number for a comment or a dispatch; its head for
     * workflow_run; and for a merge group, the group's head and base. */
    PullRequest pull;

    unsigned queued_pull; /* the pull request that a merge group adds to its base */

    char *words; /* a new comment's text, or a dispatch's input `args` */
    gint64 comment_id;
    gint64 comment_created_s; /* since 1970, by GitHub's clock */
    char *comment_author;

    /* Of the run that a workflow_run follows. */
    gint64 run_id;
    char *run_conclusion;
    EventKind run_event;
} Event;

void event_clear(Event *event);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Event, event_clear)

/* `name` is NULL outside a workflow. `repository` is the one that the workflow runs in, and may be NULL. */
bool event_parse(Event *event, const char *name, const char *payload, const char *repository, GError **error);
