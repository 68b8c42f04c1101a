/* A scratch repository that borrows another's objects, so that the other is only ever read. */
#pragma once

#include "bot/git/libgit2.h"

/* Makes one at `folder` with the objects and the shallow boundary of `source`, those tags of `local` that it can
 * follow, and `origin_url` (or NULL) as its origin.
 */
git_repository *scratch_new(git_repository *source, git_repository *local, const char *origin_url, const char *folder,
                            GError **error);

/* Writes the commit's files and detaches HEAD at it. Returns libgit2's code. It may run on a thread of its own. */
int scratch_check_out(git_repository *scratch, const git_oid *id);
