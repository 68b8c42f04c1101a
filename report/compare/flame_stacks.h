/* Reducing a profile to the stacks that a report has room for. */
#pragma once

#include "report/compare/profile.h"

/* Recursion is folded, and the middle of a deep stack goes. The lightest stacks count toward their callers, so the
 * shares of each side still add up to one. */
void flame_stacks_add(Explanation *explanation, const Profile *profile);
