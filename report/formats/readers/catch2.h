/* What Catch2's two layouts share. */
#pragma once

#include "report/formats/source.h"

#define CATCH2_INTERRUPTED "its test case failed before it ended"

/* `path` has the names of the test case and its sections, and `reading` that of the benchmark. */
void catch2_add(Source *source, const GPtrArray *path, Reading reading, double value);
