/* Whether a suite's launches on the two sides had the same to work with, so that measuring could find only noise. */
#pragma once

#include "bot/build/build.h"
#include "report/model/report.h"

/* NULL when all that either launch opened, listed or looked for was the same for both. Otherwise, and in any doubt, why
 * not, such as "'build/tool' differs". The traces must be of every path. */
char *launches_find_difference(const Build *const builds[SIDE_COUNT], const FileTrace *const traces[SIDE_COUNT]);
