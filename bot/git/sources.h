/* The commits to measure, and where their objects are. */
#pragma once

#include "bot/git/libgit2.h"

/* Everything is owned. */
typedef struct {
    git_repository *repository; /* holds the commits below; only ever read */
    git_commit *base;           /* NULL when only the head is measured */
    git_commit *head;           /* for the working tree, the commit under it */
    bool head_is_working_tree;
    bool base_is_working_tree; /* only to calibrate */
    git_commit *target;        /* the tip of a pull request's target branch, whose thresholds apply; else NULL */

    git_repository *workspace; /* the user's clone, if it is not `repository`: tags, submodules and LFS objects */
    char *origin_url;          /* from which to fetch submodules and LFS objects that are not here; may be NULL */
    char **git_env;            /* further variables for those fetches, such as credentials; may be NULL */
} Sources;

typedef struct {
    const char *base; /* NULL: the default branch */
    const char *head; /* NULL: the working tree */
    bool no_merge_base;
    bool head_only;
    bool needs_history; /* all commits between the two; the head is then a commit, and HEAD by default */
} SourceRequest;

/* Fills in `sources` from the repository around the current folder. */
bool sources_resolve(Sources *sources, const SourceRequest *request, GError **error);

/* The same with `head`, a revision or NULL, on both sides. */
bool sources_resolve_twice(Sources *sources, const char *head, GError **error);

void sources_clear(Sources *sources);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sources, sources_clear)

/* The user's own working tree, with a slash at its end; NULL for a bare repository. */
const char *sources_user_root(const Sources *sources);
