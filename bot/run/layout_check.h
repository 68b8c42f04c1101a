/* Seeing whether a change comes only from where code lies in memory. */
#pragma once

#include "bot/run/run.h"

/* For the flagged benchmarks whose machine code may lie differently, builds both sides again with aligned functions,
 * and measures them into SuiteMeasurements.aligned. Where that cannot be done, a warning says so. */
void layout_check(Run *run);
