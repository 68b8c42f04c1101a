/* Reading the files of commits. Those that a partial clone lacks are fetched into the temporary folder, so that the
 * clone stays as it is. The supervisor must have been started. */
#pragma once

#include "bot/git/libgit2.h"

/* The folder of the objects that were fetched. */
char *fetched_objects_folder(void);

/* Makes `git` read the objects of `source` and those that were fetched, and add to the latter alone. */
void commit_files_use_objects(GitProgram *git, git_repository *source);

/* Fetches what a partial clone lacks of the commit's files. */
bool commit_files_fetch(git_repository *source, const char *commit, GError **error);

/* The bytes of a blob that is at hand, and below the limit for inputs. */
GString *blob_read(git_repository *repository, const git_oid *id, GError **error);

/* Sets *text to a file of that commit, cleaned, or to NULL when it has none. */
bool commit_files_read(const git_commit *commit, const char *path, GString **text, GError **error);

/* The paths at which the two commits differ; NULL when that cannot be told. */
char **commit_files_changed(git_repository *source, const char *one, const char *two);
