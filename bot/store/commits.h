/* Writing the data branch with libgit2. An id of zeros stands for no commit. */
#pragma once

#include "bot/store/backend.h"

#define DATA_BRANCH "benchbot-data"
#define LOCAL_REF "refs/heads/" DATA_BRANCH
#define TRACKING_REF "refs/remotes/origin/" DATA_BRANCH

/* Zeros when there is no such ref. */
git_oid ref_target(git_repository *repository, const char *name);

/* The files of `commit`; *tree stays NULL for no commit. */
bool commit_tree(git_repository *repository, const git_oid *commit, git_tree **tree, GError **error);

/* Moves *tip to a new commit with the Changes, unless they change nothing. */
bool commit_changes(git_repository *repository, git_oid *tip, const GArray *changes, const char *message,
                    GError **error);

/* Moves *ours to a commit that holds `theirs` and all that we did since `base`, their merge base. Where both touched
 * one file, theirs stays. */
bool commit_merge(git_repository *repository, git_oid *ours, const git_oid *theirs, const git_oid *base,
                  GError **error);

/* Keeps other benchbots from moving the local branch until it is cleared or this process ends, however it ends. */
typedef struct {
    git_repository *clone;
    int descriptor;
} BranchLock;

bool branch_lock(BranchLock *lock, git_repository *clone, GError **error);
void branch_lock_clear(BranchLock *lock);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BranchLock, branch_lock_clear)

/* Moves the local branch, unless something else has moved it away from `from`. */
bool branch_move(const BranchLock *lock, const git_oid *from, const git_oid *to, GError **error);
