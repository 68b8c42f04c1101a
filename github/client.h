/* How to reach one repository's REST API. Every call follows redirects within the API's origin, and tries again a few
 * times after a rate limit or a fault, as GitHub asks. */
#pragma once

#include "github/error.h"

/* Everything is borrowed. */
typedef struct {
    const char *api_url;    /* with no slash at its end */
    const char *repository; /* "owner/name"; when NULL, every call fails */
    const char *token;      /* may be NULL */
    unsigned timeout_ms;    /* of one attempt */

    /* Waits before another attempt. False gives up instead. */
    bool (*wait)(unsigned seconds, const char *reason);
} GitHub;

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
