/* What the user has not committed. */
#pragma once

#include "bot/git/libgit2.h"

/* Gives `scratch`, a checkout of the HEAD of `local`, what the StatusEntries list there, and adds each path that this
 * changes to `changed`. It does not look into submodules, but updates their table; see submodules_list. */
bool working_tree_copy_changes(git_repository *local, const GArray *status, git_repository *scratch,
                               GHashTable *submodules, GPtrArray *changed, GError **error);
