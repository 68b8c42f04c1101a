/* Profiling what a run has flagged. */
#pragma once

#include "bot/run/run.h"

/* Sets Measurement.profile of flagged times and rates, the worst first. Notes say why any has none. */
void profile_flagged(Run *run);
