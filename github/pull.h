/* Pull requests. */
#pragma once

#include "github/client.h"

/* Each string may be NULL. */
typedef struct {
    char *commit; /* a full id in lower case */
    char *branch;
    char *repository; /* "owner/name" */
} PullEnd;

typedef struct {
    unsigned number;
    PullEnd head;
    PullEnd base; /* its commit was once the tip of the target branch; it is not the merge base */
    bool from_fork;
    bool closed;
} PullRequest;

void pull_request_clear(PullRequest *pull);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PullRequest, pull_request_clear)

/* Replaces `pull` with what a pull request object says. `home` is the repository that we run in, or NULL. */
struct cJSON;
void pull_request_read(const struct cJSON *object, const char *home, PullRequest *pull);

/* Replaces `pull` with how it is now, which has a head commit. Leaves it alone on failure. */
bool github_get_pull(const GitHub *github, unsigned number, PullRequest *pull, GError **error);

/* Whether the pull request comes from `head`: from its commit, or from its branch at another commit. */
bool pull_request_comes_from(const PullRequest *pull, const PullEnd *head);

/* Replaces `pull` with an open pull request that comes from `head`. Leaves it alone when there is none. */
bool github_find_pull(const GitHub *github, const PullEnd *head, PullRequest *pull, GError **error);
