/* From a series' levels to its changes, and the commits that they lie between. */
#pragma once

#include "report/history/timeline.h"

/* Sets its levels, its changes and its doubts. The timeline is in order. */
void changes_find(Series *series, const Timeline *timeline);
