/* What came after what: by ancestry, and by date only where that does not tell. */
#pragma once

#include "report/history/commit_graph.h"
#include "report/history/timeline.h"

/* Sorts the points and all that refers to them, and sets their indexes, counts of commits and tags. */
void order_points(Timeline *timeline, CommitGraph *graph);

/* Sets Timeline.in_use, and returns the timeline that most people come for: the one in use of the name with the most
 * runs, among the names that still get any. NULL when there is none. */
const Timeline *order_timelines(GPtrArray *timelines, CommitGraph *graph);
