/* Putting launches, files and stored runs into a suite's measurements. No pointer into a ResultSet is kept. */
#pragma once

#include "report/compare/measurements.h"

/* Learns which benchmarks a side has, from a launch of them all, without taking its values. `results` may be NULL. */
void record_listing(SuiteMeasurements *suite, SideIndex side, const ResultSet *results);

/* One launch of each side. A side that does not run is NULL; when the head never does, nothing is recorded. */
void record_round(SuiteMeasurements *suite, const ResultSet *base, const ResultSet *head);

/* The most memory that a round's launches of each side took; 0 for a side that did not run. */
void record_memory(SuiteMeasurements *suite, const double peak_bytes[SIDE_COUNT]);

/* After the last round: each benchmark's mean in the launches of `plain`, which may be the suite itself. Counts come
 * from there too, since a harness charges its set-up to the few iterations of a short sample. */
void record_plain(SuiteMeasurements *suite, const SuiteMeasurements *plain);

/* That no launch of a round asked for these Benchmarks, so that their gaps are no fault. */
void record_left_out(const GPtrArray *benchmarks);

/* A whole side with all its samples, instead of rounds: a file or a stored run. NULL records nothing. The head goes
 * first, since the first to give a benchmark says which of its metrics is the main one, and the baseline's
 * benchmarks take the head's names. */
void record_side(SuiteMeasurements *suite, SideIndex side, const ResultSet *results);

/* Stored runs as the baseline: ResultSets, oldest first, which are borrowed. The last is the baseline itself, but
 * for the benchmarks of which it has no value. */
void record_history(SuiteMeasurements *suite, const GPtrArray *history);

/* Its values in Measurements.baselines[index]. `results` is borrowed, and may be NULL. */
void record_column(SuiteMeasurements *suite, unsigned index, const ResultSet *results);
