/* Holding a figure to the worst value that a rule allows. */
#pragma once

#include "report/compare/measurements.h"

/* `alpha` is from measurements_alpha. `has_baseline` says whether a figure that the baseline lacks is a new one. */
LimitState limit_state_of(const Measurement *measurement, double alpha, bool has_baseline);

/* Whether more rounds would leave that as it is. True without a limit. */
bool limit_is_settled(const Measurement *measurement, double alpha);
