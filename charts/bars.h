/* Bars made of characters, for tables. */
#pragma once

#include <glib.h>

/* Appends one `+` for each percent gained, or one `-` for each lost, up to `max_width`. NAN appends nothing. */
void bars_append(GString *out, double percent, unsigned max_width);
