/* What a checkout by libgit2 leaves out, and what the `git` program is asked to bring. */
#pragma once

#include "bot/git/sources.h"
#include "bot/process/child.h"
#include "report/model/report.h"

typedef struct {
    const Sources *sources;
    Workshop *workshop;
    Report *report; /* for warnings */
} Completion;

/* Checks out a commit of a partial clone, fetching the files that it lacks into `scratch`. */
bool complete_partial_clone(const Completion *completion, git_repository *scratch, const git_oid *id, GError **error);

/* Fetches the submodule at `path`, or warns that it is missing. */
void complete_submodule(const Completion *completion, git_repository *scratch, const char *path);

/* Replaces LFS pointers with their files, or warns of those that stay. `source` may have the objects. */
void complete_lfs(const Completion *completion, git_repository *scratch, git_repository *source);
