/* A web server on loopback that takes one request at a time, in a thread of its own. */
#pragma once

#include "tests/support/testing.h"

typedef struct {
    char *method;
    char *target; /* the path and query, or a whole address when we serve as a proxy */
    char *head;   /* the request line and headers */
    char *body;
} ServedRequest;

void served_request_free(ServedRequest *request);

typedef struct {
    int status;    /* 0 closes the connection without an answer */
    char *headers; /* owned, like the body; lines that each end in CRLF; may be NULL */
    char *body;
    bool hang; /* says nothing until the client gives up */
} Reply;

/* The handler owns the request. */
typedef Reply (*RequestHandler)(ServedRequest *request, void *context);

typedef struct HttpServer HttpServer;

HttpServer *http_server_new(RequestHandler handler, void *context);
void http_server_free(HttpServer *server);

/* "http://127.0.0.1:PORT". */
const char *http_server_url(const HttpServer *server);
