/* Finding a commit's nearest stored ancestor, also beyond the end of a shallow clone. */
#pragma once

#include "bot/git/libgit2.h"

typedef struct Ancestry Ancestry;

/* What the repository of `commit` lacks is fetched from the origin of `clone`, which may be NULL, into a temporary
 * folder. Both must outlive the ancestry. */
Ancestry *ancestry_new(const git_commit *commit, git_repository *clone);
void ancestry_free(Ancestry *ancestry);

/* The id of the commit itself for 0, then those of its ancestors, newest first; NULL past the last that is known. */
const char *ancestry_at(Ancestry *ancestry, unsigned index);
