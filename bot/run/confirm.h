/* Measuring both sides, where stored runs suggest a change. */
#pragma once

#include "bot/run/run.h"

/* Builds the baseline, if any suite looks changed against its stored runs or has none, and replaces those suites with
 * measurements of both sides. */
void confirm_suspects(Run *run);
