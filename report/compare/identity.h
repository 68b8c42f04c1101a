/* Which benchmark is which, when names differ. Runs, stored baselines and the history all ask here.
 *
 * One that went and one that came are the same if a rule says so, or if they are the only two whose names agree but
 * for a content hash, or for their package or file. A changed parameter is never a renaming. */
#pragma once

#include "report/compare/policy.h"

/* From the key of each renamed benchmark before to its names after. */
typedef GHashTable Renames;

/* NULL when there is none. Each argument may be NULL. */
Renames *renames_find(const ResultSet *before, const ResultSet *after, const GPtrArray *rules);

/* A Result that has only the later names of that one's benchmark; NULL when it kept its own. `renames` may be NULL. */
const Result *renames_lookup(Renames *renames, const Result *result);

/* A copy of `set` under the later names, with the earlier as Result.former_name; NULL when it has none of them. */
ResultSet *renames_apply(Renames *renames, const ResultSet *set);

/* From each name that `set` has numbered namesakes of to how many they are; NULL when it has none. */
GHashTable *namesakes_count(const ResultSet *set);

/* How many have that name but for their number, itself included. `counts` may be NULL. */
unsigned namesakes_of(GHashTable *counts, const char *name);
