/* The one test that chooses between libgit2 and the git program.
 *
 * A repository is plain, and needs no git program, when it is the user's own and all that bears on how git reads it and
 * writes its files (settings, variables, replaced objects, attributes and trees) has a form that libgit2 is known to
 * treat as git does. In GitHub Actions any owner will do: in a container job the workspace belongs to another user, and
 * we are there to run its code anyway. */
#pragma once

#include "bot/git/libgit2.h"

/* NULL for a plain repository; else a clause to follow "because". With a `commit`, which may be another repository's,
 * it also looks at what writing that commit's files would meet. */
char *why_git_is_needed(git_repository *repository, const git_commit *commit);

/* The same test, without a commit. */
bool repository_is_plain(git_repository *repository);
