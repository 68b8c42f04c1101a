/* What a person asks for in a /benchmark comment, or in the `args` of a workflow started by hand. */
#pragma once

#include "report/model/report.h"

#define REQUEST_COMMAND "/benchmark"

/* Regular expressions for a quotation mark, straight or as a phone types it. */
#define DOUBLE_QUOTE "[\"“”„«»]"
#define SINGLE_QUOTE "['‘’]"

/* What was not asked for is NULL. */
typedef struct {
    char **known_suites; /* set before parsing: one that is called "accept" or "bisect" keeps its name */

    bool help;
    bool bisect;
    char *accept; /* the words after "accept", which may be none */
    char *commit; /* from 7 to 40 digits, in lower case */
    char **suites;
    char **baselines;
    char *filter;
    char *rounds;
} Request;

void request_clear(Request *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

/* What follows /benchmark on the first line of `comment`; NULL when it starts with anything else. */
char *request_in_comment(const char *comment);

/* `words` is valid UTF-8. Mistakes are INPUT_ERRORs. */
bool request_parse(Request *request, const char *words, GError **error);

Scope request_scope(const Request *request);

/* The same as options of `run`, each after a space, quoted as for a shell. */
char *request_as_arguments(const Request *request);

/* The comment that makes this request for `commit`. */
char *request_as_comment(const Request *request, const char *commit);

/* Markdown. */
extern const char request_usage[];
