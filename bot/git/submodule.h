/* Finding a repository that holds a submodule's commit. What .gitmodules says is untrusted. */
#pragma once

#include "bot/git/libgit2.h"

/* The submodules in `index`, as a table from each path to its commit's id. */
GHashTable *submodules_list(git_index *index);

typedef struct {
    git_repository *parent;       /* the scratch repository that has it */
    git_repository *parent_local; /* the user's copy of that */
    const char *parent_url;       /* its origin, with the login; may be NULL */
    const char *path;

    git_config *gitmodules; /* NULL when it cannot be read */
    char *name;             /* NULL when .gitmodules gives none that git would accept */
} Submodule;

/* Fills in the rest of one whose members down to `path` are set. */
void submodule_init(Submodule *submodule);
void submodule_clear(Submodule *submodule);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Submodule, submodule_clear)

/* The copy in the user's working tree; NULL when there is none. */
git_repository *submodule_open_working_tree(const Submodule *submodule);

/* A copy that holds `commit`: one of the user's, or else one that is fetched into the temporary folder with the network
 * `variables`. NULL without an error when .gitmodules says not to fetch it. */
git_repository *submodule_find(const Submodule *submodule, const char *commit, char **variables, GError **error);

/* Tells the parent where it is from, so that a build's own git commands find it in place. */
void submodule_register(const Submodule *submodule, const char *url);
