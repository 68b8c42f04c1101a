/* Refs and revisions: through libgit2 in a plain repository, and else through git. Names of refs are whole. */
#pragma once

#include "bot/git/libgit2.h"

/* Sets *id to what `revision` names, and says whether it names anything. The object need not be there. */
bool repository_resolve(git_repository *repository, const char *revision, git_oid *id);

typedef struct {
    git_oid id;
    char name[];
} Ref;

/* The Refs below a folder such as "refs/tags/", by name. */
GPtrArray *refs_list(git_repository *repository, const char *folder);

/* The name that a symbolic ref stands for; NULL for any other. */
char *ref_symbolic_target(git_repository *repository, const char *name);

/* Whether any worktree is on that branch. */
bool ref_is_checked_out(git_repository *repository, const char *name);

/* Moves it, unless something else has moved it away from `from`, which is all zeros for a new ref. */
bool ref_move(git_repository *repository, const char *name, const git_oid *from, const git_oid *to, GError **error);
