/* From what a launch printed, wrote or used to its results. */
#pragma once

#include "bot/measure/launch.h"
#include "bot/measure/service.h"

/* So that a file from the commit, the build or an earlier launch is never read as this launch's. Returns why that
 * cannot be done, or NULL. */
char *output_remove_files(const Suite *suite, const Script *script);

/* Of a script that has exited, beside `service`, which may be NULL. NULL when they cannot be read. */
const Format *output_read(const LaunchPlan *plan, const Script *script, const Service *service, ResultSet *results,
                          GError **error);

/* The files of a suite that has `sizes`, each named by its path from the suite's folder. */
bool output_read_sizes(const Suite *suite, const Build *build, ResultSet *results, GError **error);
