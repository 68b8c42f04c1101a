/* Finding sampled functions in the sources, and whether the head changes them. It goes by layout and not by grammar, so
 * it suits any language whose functions are indented within. */
#pragma once

#include "report/compare/profile.h"

/* Fills in each SampledFunction.function. `changed` holds the paths that differ between the checkouts at `roots`. */
void definitions_find(Profile *profile, const char *const roots[SIDE_COUNT], const GPtrArray *changed);
