/* A branch's own commits, without those that its merges bring in. */
#pragma once

#include "bot/git/libgit2.h"

/* `last` and its first parents, as far as they are no ancestors of `before`, as git_commits with the oldest first. */
GPtrArray *commit_line(const git_commit *before, const git_commit *last, GError **error);
