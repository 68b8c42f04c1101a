/* Runs of commits that a force-push took off the branch that a timeline is named after. */
#pragma once

#include "report/history/commit_graph.h"
#include "report/history/timeline.h"

/* Takes them out, before the analysis. A timeline with no run on that branch is not of it, and stays whole. */
void removed_runs_drop(Timeline *timeline, CommitGraph *graph);
