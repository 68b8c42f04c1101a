/* One commit in a scratch folder, with all that a build needs. */
#pragma once

#include "bot/git/sources.h"

typedef struct Checkout Checkout;

/* Starts writing the files of `commit` to `root` on another thread: libgit2 works at half of git's pace, and doing
 * several at once makes up for it. With `from_working_tree`, the user's uncommitted changes follow. */
Checkout *checkout_start(const Sources *sources, const git_commit *commit, bool from_working_tree, const char *root,
                         GError **error);

/* Waits for the files, and adds submodules and LFS files; those that cannot be had become sentences in `warnings`.
 * Sets *is_dirty to whether the result differs from the commit. */
bool checkout_finish(Checkout *checkout, GPtrArray *warnings, bool *is_dirty, GError **error);

/* The paths at which its sources differ from `commit`. For a working tree, ask before anything is built. Empty when
 * that cannot be told. */
GPtrArray *checkout_changes_since(const Checkout *checkout, const git_commit *commit);

/* Leaves the folder where it is. */
void checkout_free(Checkout *checkout);
