/* The peak memory of a suite's launches, whatever its harness reports. */
#pragma once

#include "report/compare/finding.h"

/* Whether it clearly grew, by more than the harness's running more iterations could explain. Sets *finding if so. */
bool memory_grew(const SuiteMeasurements *suite, double alpha, Finding *finding);

/* The median over the rounds of the head's bytes less the baseline's; NAN when there were none. */
double memory_growth_bytes(const SuiteMeasurements *suite);
