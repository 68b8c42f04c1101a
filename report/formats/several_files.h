/* One launch's results, where it wrote several files. */
#pragma once

#include "report/model/result.h"

/* Adds `sets`, which are of `paths`, to `all`. Equal names in two files are two benchmarks, which get their file's path
 * behind their name, unless the paths say that the files are repeats, as run1.json and run2.json do. */
bool files_join(const GPtrArray *sets, const GPtrArray *paths, ResultSet *all, GError **error);
