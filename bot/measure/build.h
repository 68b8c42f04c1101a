/* Building both sides, before anything is measured. */
#pragma once

#include "bot/measure/trial.h"

/* Runs the shared build and then each Trial's own. A side whose build fails is taken out of the trials that need it. */
void build_trials(const Site *site, const GPtrArray *trials);
