/* A scratch repository that borrows another's objects, so that the other is only ever read. */
#pragma once

#include "bot/git/libgit2.h"

/* Makes one at `folder`, with HEAD at `commit` but no files yet. It has the objects and the shallow boundary of
 * `source`; the tags, the ignore rules and the ways of converting files of `local`; and `origin_url` (or NULL) as its
 * origin. For a partial clone, it fetches the commit's files. */
git_repository *scratch_new(git_repository *source, git_repository *local, const char *commit, const char *origin_url,
                            const char *folder, GError **error);

/* Adds to its configuration. */
void scratch_set(git_repository *scratch, const char *key, const char *value);

/* The same for an address, which loses its login: checkouts end up in caches that others can read. */
void scratch_set_url(git_repository *scratch, const char *key, const char *url);

/* Writes the files and the index of the one at `folder`, whose commit must be plain. Any thread may call it. */
bool scratch_write_with_libgit2(const char *folder, GError **error);

/* git with the files and the index of `scratch`, but otherwise in `local`: it converts files just as it does there,
 * and each filter finds its own scripts, settings and keys. */
GitProgram *scratch_writer(git_repository *scratch, git_repository *source, git_repository *local);
