/* A profile's stacks, cut down to what a report can hold. */
#pragma once

#include "report/compare/profile.h"

/* Keeps the heaviest calls and those of the explanation's causes, marks the rest, and adds the whole as folded text. */
void flame_stacks_add(Explanation *explanation, const Profile *profile);
