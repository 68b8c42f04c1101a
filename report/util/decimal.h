/* Doubles in decimal. A large report holds about a million, and printf would take most of the run's time. */
#pragma once

#include <glib.h>

/* Finite `number` as a JSON number that reads back exactly: in up to 15 digits when those will do, else in 17. */
void decimal_append_exact(GString *out, double number);

/* Rounded to `decimals` places, at most 22. It must then have fewer than 19 digits. Zero has no sign. */
void decimal_append_fixed(GString *out, double number, int decimals);
