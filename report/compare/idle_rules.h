/* Finding the rules that do nothing, which is mostly a mistake in them. */
#pragma once

#include "report/compare/measurements.h"

/* Only a run that saw every benchmark can tell, so any other gets no warning. */
void warn_of_idle_rules(const Measurements *all, GPtrArray *warnings);
