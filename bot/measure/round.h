/* Carrying out the launches that the planner has chosen for a suite. */
#pragma once

#include "bot/measure/suite_run.h"

/* A round launches each side from fresh copies of its files, in random order. It is not counted when it is interrupted,
 * or when the filter turns out to be of no use; later rounds are then whole. */
void round_run(SuiteRun *run, const Next *next);
