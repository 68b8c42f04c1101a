/* From a profile to the functions in which a benchmark's change lies.
 *
 * Harnesses run for a fixed time, so samples give only shares. A function's time is its share of the benchmark's
 * measured value. It is listed when it holds `least_part` of the change, and its difference is `fewest_deviations`
 * times its noise. A profile is enough once the listed functions explain two thirds of the change. */
#pragma once

#include "report/compare/profile.h"

/* `row` has changed by a ratio, and `profile` has a whole round. */
void explanation_make(Explanation *explanation, const Profile *profile, const Row *row);

/* Whether more samples would hardly change what it says. */
bool profile_is_enough(const Profile *profile, const Row *row);
