/* The comment's unfolded text. */
#pragma once

#include "report/render/outline.h"

void append_heading(GString *out, const Outline *outline);

/* The geomeans, and which baselines they are against. */
void append_lead(GString *out, const Outline *outline);

/* Failed suites, newly failing benchmarks and warnings, as far as `out` stays within `max_length`. Returns how many
 * were left out. */
unsigned append_problems(GString *out, const Outline *outline, size_t max_length);
