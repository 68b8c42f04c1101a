/* The comments on a pull request. */
#pragma once

#include "github/client.h"

typedef struct {
    gint64 id;
    char *author; /* NULL for a deleted account */
    char *body;
    char *url;        /* may be NULL */
    gint64 updated_s; /* when it was last written, since 1970 by GitHub's clock; 0 when that is not said */
} Comment;

void comment_free(Comment *comment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Comment, comment_free)

/* Every Comment, oldest first. */
GPtrArray *github_list_comments(const GitHub *github, unsigned pull, GError **error);

/* Posts it once, whatever answers are lost on the way. Comments up to the id `after` are known to be others. */
Comment *github_create_comment(const GitHub *github, unsigned pull, const char *body, gint64 after, GError **error);

bool github_update_comment(const GitHub *github, gint64 id, const char *body, GError **error);

/* One that is gone already counts as deleted. */
bool github_delete_comment(const GitHub *github, gint64 id, GError **error);

/* `reaction` is one of GitHub's names, such as "eyes". */
bool github_react(const GitHub *github, gint64 id, const char *reaction, GError **error);
