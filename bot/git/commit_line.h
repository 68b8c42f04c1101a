/* A branch's own commits, without those that its merges bring in. */
#pragma once

#include "bot/git/libgit2.h"

/* `last` and its first parents, as far as they are no ancestors of `before`, as git_commits with the oldest first. */
GPtrArray *commit_line(const git_commit *before, const git_commit *last, GError **error);

/* Their merge base, or else `one`. The caller frees it. */
git_commit *commit_fork_point(const git_commit *one, const git_commit *two);

bool commit_is_ancestor(const git_commit *ancestor, const git_commit *descendant);

/* Whether, against their first parents, they change any one file. */
bool commits_overlap(const git_commit *one, const git_commit *two);
