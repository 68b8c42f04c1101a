#pragma once

#include "report/render/outline.h"

/* A folded section on how the run was made: notes, each suite's command, variables and output, and how to repeat it.
 * Gives up, leaving `out` longer than `max_length`, as soon as it is. Nothing when there is nothing to say. */
void append_details(GString *out, const Outline *outline, bool with_output, size_t max_length);
