/* Finding the series of one suite's results, under one method, while records are added. */
#pragma once

#include "report/history/history.h"

typedef struct SuiteIndex SuiteIndex;

/* `failures` is shared by the timeline's suites: from a suite and benchmark to its Series.failures. Both are borrowed.
 */
SuiteIndex *suite_index_new(Timeline *timeline, GHashTable *failures);
void suite_index_free(void *pointer);

/* Whether any of `results` has a value at that point already. */
bool suite_index_has_any(const SuiteIndex *index, const Point *point, const ResultSet *results);

/* Adds the record's values and failures. A benchmark's series goes on under a new name, and starts afresh when it has
 * another unit, version or number of namesakes. */
void suite_index_add(SuiteIndex *index, const Point *point, const Record *record);
