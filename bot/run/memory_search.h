/* Finding the benchmark in which a suite's peak memory grew. */
#pragma once

#include "bot/run/run.h"

/* Sets SuiteMeasurements.memory_grew_in where it can tell. Drops a growth that only the head's new benchmarks have. */
void memory_search(Run *run);
