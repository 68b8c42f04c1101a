/* Profiling what a run has flagged. */
#pragma once

#include "bot/run/recheck.h"

/* Of the budget. Profiles get what the rounds have left of it, within these bounds. */
#define LEAST_PROFILE_SHARE 0.1
#define MOST_PROFILE_SHARE 0.25

/* Sets Measurement.profile of flagged times and rates, the worst first. Notes say why any has none. */
void profile_flagged(const Run *run);
