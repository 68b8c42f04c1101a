/* Sharing a CPU without CPU time. The scheduler switches between the sides every few milliseconds, so it leaves most
 * samples that are much shorter than that untouched, and the best of several is a true time. */
#pragma once

#include "report/compare/measurements.h"

enum { FEWEST_SHORT_SAMPLES = 5, LONGEST_SHORT_SAMPLE_NS = 1000 * 1000 };

/* Whether some benchmark has enough samples, which are not known to be long. */
bool short_samples_offered(const ResultSet *results);

/* From a launch that had a CPU to itself: sets Benchmark.needs_own_cpu where samples are too long or too few. Returns
 * whether the harness left the length of some unsaid. `results` may be NULL. */
bool short_samples_check(SuiteMeasurements *suite, const ResultSet *results);

/* For those of unsaid length: sets it where a launch that shared the CPU gave a far worse figure than one alone. */
void short_samples_compare(SuiteMeasurements *suite, const ResultSet *alone, const ResultSet *shared);

/* How many of the benchmarks that are shown need their own CPU, or do not. */
unsigned short_samples_count(const SuiteMeasurements *suite, bool needs_own_cpu);
