/* The one walk of the commit graph, newest commit first.
 *
 * libgit2's own fails or stops at the end of a shallow clone, by version. Here parents are read from the commits' text,
 * which always names them, and a commit that is not at hand simply has none. Like git, it heeds `git replace`. */
#pragma once

#include "bot/git/libgit2.h"

typedef struct CommitWalk CommitWalk;

/* Owned by the walk. */
typedef struct {
    git_oid id;
    bool is_present;
    gint64 time; /* its child's, when it is not present */
    unsigned parent_count;
    git_oid *parents;
    unsigned marks; /* for the caller; 0 at first */
    bool is_queued;
    guint64 turn; /* of two with one time, the one that was queued first comes first */
} WalkCommit;

CommitWalk *commit_walk_new(git_repository *repository);
void commit_walk_free(CommitWalk *walk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CommitWalk, commit_walk_free)

/* Lets it read the objects of one more repository too, also for commits that were not present so far. */
void commit_walk_add_objects(CommitWalk *walk, const char *git_dir);

/* Each is read once. `child` may be NULL. */
WalkCommit *commit_walk_get(CommitWalk *walk, const git_oid *id, const WalkCommit *child);

/* Queues it, unless it is queued already. */
void commit_walk_push(CommitWalk *walk, WalkCommit *commit);

/* Takes the newest from the queue; NULL when that is empty. */
WalkCommit *commit_walk_pop(CommitWalk *walk);

/* Marks and queues the parents that have no mark yet. */
void commit_walk_push_new_parents(CommitWalk *walk, const WalkCommit *commit, unsigned marks);

/* The ids of the commits that were asked for and are not present. */
char **commit_walk_missing(const CommitWalk *walk);

/* These two clear the queue and all marks first. They are right whatever the commits' dates. */

/* A commit is its own ancestor. */
bool commit_walk_is_ancestor(CommitWalk *walk, const git_oid *ancestor, const git_oid *descendant);

/* The newest of the best common ancestors; NULL when there is none, or it is not present. */
const git_oid *commit_walk_merge_base(CommitWalk *walk, const git_oid *one, const git_oid *two);
