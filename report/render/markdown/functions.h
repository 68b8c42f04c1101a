/* The fold that lists the functions of each profiled benchmark. */
#pragma once

#include "report/render/cause_text.h"

/* Of those `rows` that were profiled, as many as keep `out` within `max_length`. Returns how many did not fit. */
unsigned append_functions(GString *out, const Change *change, const GPtrArray *rows, size_t max_length);
