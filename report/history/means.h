/* Geometric means over runs that need not all have the same benchmarks. */
#pragma once

#include "report/history/timeline.h"

/* Fills timeline->means: that of all benchmarks first, then those of the groups. The series must be analysed. */
void means_compute(Timeline *timeline);
