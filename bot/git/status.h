/* What `git status` lists: through libgit2 in a plain repository, and else through git. */
#pragma once

#include "bot/git/libgit2.h"

typedef struct {
    char *path; /* ends in a slash for an untracked repository */
    bool is_tracked;
    bool is_as_staged;
    unsigned mode; /* git's, of what is in the working tree, or of what is staged if it is as staged; 0 for nothing */
    git_oid id;    /* in the index; for a conflict, our side's */
} StatusEntry;

/* The StatusEntries of `local`, untracked files last. `head` is the index of a fresh checkout of its HEAD, and
 * `is_plain` says that this commit needs no git program. It does not look into submodules. */
GArray *status_read(git_repository *local, git_index *head, bool is_plain, GError **error);
