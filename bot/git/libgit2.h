/* Opening repositories, and libgit2 with automatic cleanup and GErrors.
 *
 * libgit2 can read the objects of any repository. For its refs, index and settings, see plain.h. */
#pragma once

#include <git2.h>
#include <glib.h>
#include <stdbool.h>

#include "bot/error.h"
#include "bot/git/git_program.h"

#define LIBGIT2_AT_LEAST(major, minor) (LIBGIT2_VER_MAJOR * 100 + LIBGIT2_VER_MINOR >= (major)*100 + (minor))

G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_blob, git_blob_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_commit, git_commit_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_config, git_config_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_diff, git_diff_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_index, git_index_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_object, git_object_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_odb, git_odb_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_odb_object, git_odb_object_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_reference, git_reference_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_repository, git_repository_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_signature, git_signature_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_tree, git_tree_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_tree_entry, git_tree_entry_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(git_buf, git_buf_dispose)

/* Prepares the library. To be called before any use of it, any number of times. */
void libgit2_start(void);

/* Sets a JOB_ERROR of this text followed by libgit2's last message. */
void libgit2_set_error(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* For `if (git_call(...) < 0) return libgit2_error(error, "cannot ...")`. */
#define libgit2_error(error, ...) (libgit2_set_error(error, __VA_ARGS__), error_outcome())

/* The repository that holds `directory`. Being outside any is an INPUT_ERROR. One that git refuses, or that libgit2
 * cannot read, is a JOB_ERROR that says why. */
git_repository *repository_open(const char *directory, GError **error);

/* The one whose git folder is `git_dir`, whoever owns it, and without its working tree. */
git_repository *repository_open_bare(const char *git_dir, GError **error);

/* git in that repository, at the top of its working tree. It cannot fetch, not even into a partial clone. */
GitProgram *repository_program(git_repository *repository);

/* libgit2's own answer is wrong in a linked worktree. */
bool repository_is_shallow(git_repository *repository);

/* Lets the repository at `git_dir` read the objects of `lender`, and those in the folder `more` unless that is NULL. */
bool repository_lend_objects(git_repository *lender, const char *more, const char *git_dir, GError **error);

/* The commit that `revision` names, such as "main" or "HEAD~1". An unknown one is an INPUT_ERROR. */
git_commit *repository_commit(git_repository *repository, const char *revision, GError **error);

/* Its full id in hexadecimal. NULL gives NULL. */
char *commit_id_text(const git_commit *commit);
