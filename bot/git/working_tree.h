/* What the user has not committed. */
#pragma once

#include "bot/git/libgit2.h"

/* Copies the uncommitted changes and untracked files of `source` to `root`, but no ignored ones and no submodules.
 * Adds the number of files that differ to *changed. */
bool working_tree_copy_changes(git_repository *source, const char *root, unsigned *changed, GError **error);
