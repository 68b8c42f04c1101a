/* Origin's copy of the data branch, seen through a mirror. An id of zeros stands for no commit. */
#pragma once

#include "bot/git/network.h"

typedef struct {
    git_repository *clone; /* borrowed */
    Mirror *mirror;
    git_repository *repository; /* the mirror's, which also sees the clone's objects */
    git_oid tip;                /* as last fetched; before that, as the clone last saw it */
    bool needs_history;
} Origin;

/* Without `needs_history`, a clone that knows nothing of the branch gets only its tip. */
Origin *origin_new(git_repository *clone, bool needs_history, GError **error);
void origin_free(Origin *origin);

bool origin_fetch(Origin *origin, GError **error);

/* Gives the clone the objects that were fetched, so that its branch can build on them. Needs `needs_history`. */
bool origin_share_objects(Origin *origin, GError **error);

/* Of the tip and `commit`; zeros when they have none. */
git_oid origin_merge_base(Origin *origin, const git_oid *commit);

/* Fails unless `commit` descends from the branch as origin has it now. */
bool origin_push(Origin *origin, const git_oid *commit, GError **error);
