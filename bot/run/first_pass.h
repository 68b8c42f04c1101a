/* Measuring every suite as it is configured. */
#pragma once

#include "bot/run/run.h"

/* Sets Run.all, with the stored baselines in it. False when those could not be read; the suites are measured even then.
 * Under --confirm, only the head is. `may_skip` is as `skip-unchanged`. */
bool first_pass(Run *run, bool may_skip, GError **error);
