/* All variants of a suite are built before any runs. Were they to share a program's path, each would run the last. */
#pragma once

#include "bot/build/build.h"

GHashTable *variant_programs_new(void);

/* Notes the programs that the build of `variant` wrote since `start_us`, by file_clock_us, and fails each earlier
 * variant whose program it changed. */
void variant_programs_check(GHashTable *programs, Build *build, const Suite *variant, gint64 start_us);
