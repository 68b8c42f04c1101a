/* One counted round of a suite that has been warmed up. */
#pragma once

#include "bot/measure/suite_run.h"

/* Measures the wanted benchmarks once on each side, from fresh copies of their files, in random order. A round that is
 * interrupted is not counted. */
void round_run(SuiteRun *run);

/* How long the next one should take. */
double round_expected_s(const SuiteRun *run);

/* Whether its rounds can leave benchmarks out, as far as is known. */
bool round_can_select(const SuiteRun *run);
