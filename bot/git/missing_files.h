/* What a checkout by libgit2 leaves out, and what the `git` program is asked to bring. */
#pragma once

#include "bot/git/sources.h"
typedef struct {
    const Sources *sources;
    GPtrArray *warnings; /* sentences */
} Fetching;

/* Checks out a commit of a partial clone, fetching the files that it lacks into `scratch`. */
bool fetch_missing_files(const Fetching *fetching, git_repository *scratch, const git_oid *id, GError **error);

/* Fetches the submodule at `path`, or warns that it is missing. */
void fetch_submodule(const Fetching *fetching, git_repository *scratch, const char *path);

/* Replaces LFS pointers with their files, or warns of those that stay. `source` may have the objects. */
void fetch_lfs_files(const Fetching *fetching, git_repository *scratch, git_repository *source);
