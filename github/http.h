/* One HTTP exchange, with no retry and no redirect. Proxies are taken from the usual variables. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *method;
    const char *url;
    const char *token; /* may be NULL */
    const char *json;  /* the body; may be NULL */
    unsigned timeout_ms;
} HttpRequest;

typedef struct {
    long status;   /* 0 when no whole answer came */
    char *failure; /* why none came */
    bool hopeless; /* trying again cannot help, as with an unknown host or a bad certificate */
    GString *body;
    GHashTable *headers;
} HttpResponse;

void http_response_clear(HttpResponse *response);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HttpResponse, http_response_clear)

/* Replaces `response`. */
void http_send(const HttpRequest *request, HttpResponse *response);

/* `name` is in lower case. NULL when there is no such header. */
const char *http_header(const HttpResponse *response, const char *name);

/* `reference` made absolute against `url`; NULL unless both have the same scheme, host and port. */
char *http_resolve_within_origin(const char *url, const char *reference);
