/* Reading how commits descend from one another, and their tags. */
#pragma once

#include "bot/git/libgit2.h"
#include "report/history/commit_graph.h"

/* The commits `ids`, as far as `clone` has them, and all that lies between them. For a shallow clone they are fetched
 * from its origin into the temporary folder. It has the tips of those of `branches` that exist. `clone` may be NULL. */
CommitGraph *graph_read(git_repository *clone, const GPtrArray *ids, const GPtrArray *branches);
