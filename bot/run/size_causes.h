/* Finding what grew or shrank in the programs whose sizes were flagged. */
#pragma once

#include "bot/run/run.h"

void explain_sizes(Run *run);
