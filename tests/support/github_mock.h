/* GitHub Enterprise's REST API on loopback, for pull request 7 of octo/demo. It refuses requests that GitHub would,
 * and fails the test for them when it is freed. Tests touch its fields only while no request is under way. */
#pragma once

#include "tests/support/http_server.h"

#define MOCK_REPOSITORY "octo/demo"
#define MOCK_TOKEN "ghs_mock_token_0123456789"
#define MOCK_BOT "github-actions[bot]"
#define MOCK_COMMENTS "/issues/7/comments"

typedef struct {
    gint64 id;
    char *author; /* may be NULL */
    char *body;
    gint64 updated_s;
} MockComment;

/* A reply in place of the usual one. All is borrowed. */
typedef struct {
    const char *method;
    const char *path; /* any part of the address */
    int status;       /* 0 closes the connection */
    const char *headers;
    const char *body;
    unsigned times;    /* 0 is once */
    bool takes_effect; /* the request is carried out all the same */
    bool hang;
} Fault;

typedef struct {
    HttpServer *server;
    char *api_url;
    GPtrArray *requests; /* ServedRequest */
    GPtrArray *comments; /* MockComment */
    GArray *faults;
    GString *complaints;
    gint64 last_id;
    gint64 now_s; /* its clock, which moves on with every comment and edit */

    /* These are borrowed. */
    const char *login;      /* of the token; NULL for a workflow's, which cannot ask */
    const char *poster;     /* the author of new comments */
    const char *permission; /* of any user; NULL for a stranger */
    const char *merge_base; /* NULL: it cannot compare */
    bool read_only;
    char *pull; /* owned JSON; NULL: there is none */
} GitHubMock;

GitHubMock *github_mock_new(void);
void github_mock_free(GitHubMock *mock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GitHubMock, github_mock_free)

void github_mock_fault(GitHubMock *mock, Fault fault);
MockComment *github_mock_add_comment(GitHubMock *mock, const char *author, const char *body);

/* A time as GitHub spells it. */
char *github_mock_time(gint64 seconds);

/* Fails the test unless there is exactly one. */
const MockComment *github_mock_only_comment(const GitHubMock *mock);

/* Of the requests with that method whose address holds `path`. A NULL method stands for all that write. */
unsigned github_mock_count(const GitHubMock *mock, const char *method, const char *path);

/* The last such request. Fails the test when there is none. */
const ServedRequest *github_mock_last(const GitHubMock *mock, const char *method, const char *path);
