/* One commit in a scratch folder, with all that a build needs. Its files are those that the user's own `git checkout`
 * would give. libgit2 writes them, unless plain.h says that it takes the git program. */
#pragma once

#include "bot/git/sources.h"

typedef struct Checkout Checkout;

/* Makes a repository at `root` for `commit`, without its files. With `from_working_tree`, it is to get the user's
 * uncommitted changes too. */
Checkout *checkout_new(const Sources *sources, const git_commit *commit, bool from_working_tree, const char *root,
                       GError **error);

/* Writes the files of both at once, which is quicker than leaving that to checkout_finish. */
void checkout_write_both(Checkout *one, Checkout *other);

/* Gives it its files, submodules and LFS files; those that cannot be had become sentences in `warnings`. Sets *is_dirty
 * to whether the result differs from the commit. */
bool checkout_finish(Checkout *checkout, GPtrArray *warnings, bool *is_dirty, GError **error);

/* The paths at which its sources differ from `commit`. Empty when that cannot be told. */
GPtrArray *checkout_changes_since(const Checkout *checkout, const git_commit *commit);

/* Leaves the folder where it is. */
void checkout_free(Checkout *checkout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Checkout, checkout_free)
