/* How much a benchmark's value moves from one run to the next when nothing has changed. */
#pragma once

#include "report/stats/estimate.h"

/* Of the difference between two runs, from at least four runs in order of time. A few steps and outliers among them
 * are left out; when there are many they are the noise, and stay in. */
Uncertainty run_spread(const double *runs, size_t count);
