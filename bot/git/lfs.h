/* Git LFS files. A checkout is written with their pointers, which are replaced afterwards. */
#pragma once

#include "bot/git/libgit2.h"

/* Replaces the pointers in `scratch` with files from `local`, or else from the server, for which `variables` are. Those
 * that stay become a sentence in `warnings`. */
void lfs_replace_pointers(git_repository *scratch, git_repository *local, char **variables, GPtrArray *warnings);
