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

/* Whether `text`, which may be NULL, is a commit id in full. */
bool github_is_commit_id(const char *text);
