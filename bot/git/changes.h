/* Files that reach a checkout from somewhere other than its commit. */
#pragma once

#include "bot/git/checkout.h"

/* Copies the uncommitted changes and untracked files of `source` to `root`, but no ignored ones and no submodules.
 * Adds the number of files that differ to *changed. */
bool changes_copy_working_tree(git_repository *source, const char *root, unsigned *changed, GError **error);

/* Makes the baseline's files that match `overlay`, a NULL-terminated list of pathspecs, the same as the head's, and
 * tells `report` what that changed. */
bool changes_apply_overlay(const Checkouts *checkouts, char **overlay, Report *report, GError **error);
