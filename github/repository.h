/* Who may write to a repository, and the statuses and ancestors of its commits. */
#pragma once

#include "github/client.h"

/* The login that the token belongs to. A workflow's or an app's token gets a GITHUB_ERROR_FORBIDDEN. */
char *github_login(const GitHub *github, GError **error);

/* Sets *can_write to whether `login` may push to the repository. */
bool github_check_write_access(const GitHub *github, const char *login, bool *can_write, GError **error);

typedef struct {
    const char *state; /* "pending", "success", "failure" or "error" */
    const char *context;
    const char *description; /* cut to fit */
    const char *url;         /* may be NULL */
} CommitStatus;

bool github_set_status(const GitHub *github, const char *commit, const CommitStatus *status, GError **error);

char *github_merge_base(const GitHub *github, const char *base_commit, const char *head_commit, GError **error);
