/* One call to the REST API, for this folder alone: its redirects, retries, pages and errors. */
#pragma once

#include "github/client.h"
#include "github/payload.h"

typedef struct Call {
    const char *method;
    const char *path;       /* below the repository, or below the API's root if it starts with a slash */
    const cJSON *body;      /* may be NULL */
    const char *permission; /* what a workflow must grant, such as "statuses: write"; may be NULL */

    /* For a call that must not happen twice. When it is unknown whether an attempt arrived, this looks: it sets *found
     * to the answer that was lost, if there was one. */
    bool (*find_effect)(const GitHub *github, const struct Call *call, cJSON **found, GError **error);
    const void *context;
} Call;

/* The answer, which is an empty object when GitHub sends none. */
cJSON *rest_send(const GitHub *github, const Call *call, GError **error);

/* The elements of every page of a list, as one array. */
cJSON *rest_list(const GitHub *github, const Call *call, GError **error);

/* The first `characters` of `text`, as valid UTF-8. */
char *rest_shorten(const char *text, long characters);

/* An object with one string. */
cJSON *rest_body(const char *key, const char *text);

/* Consumes `failure`, which may be NULL. False, with `error` set, unless it is NULL or GITHUB_ERROR_NOT_FOUND. */
bool rest_forgive_not_found(GError *failure, GError **error);
