/* What Catch2's two layouts share: naming a benchmark by its test case and sections. */
#pragma once

#include "report/formats/source.h"

#define CATCH2_INTERRUPTED "its test case failed before it ended"

typedef struct {
    Source *source;
    GHashTable *seen; /* how often each name has come in this run */
} Catch2Cases;

Catch2Cases catch2_cases_init(Source *source);
void catch2_cases_clear(Catch2Cases *cases);

/* Within a run a name that comes again is another benchmark, as from a generator. In the next run it is a repeat. */
void catch2_start_run(Catch2Cases *cases);

/* `path` has the names of the test case and its sections, and `reading` that of the benchmark. */
void catch2_add(Catch2Cases *cases, const GPtrArray *path, Reading reading, double value);
