/* Numbers as people read them. The results are plain text, and hold the unit as it was spelt, which is untrusted. */
#pragma once

#include <glib.h>

/* "41.2 µs", "9.10 GB/s", "178.3 M keys/sec": `value` with 3 or 4 digits, in the multiple of `unit` that suits
 * `reference`. Give both sides of a row one reference to have them in one scale. NAN is "–". */
char *figure_value(double value, const char *unit, double reference);

/* "299,900 B": to the byte. */
char *figure_bytes(double bytes);

/* Of two values that are to share a scale, the one that should choose it. Either may be NAN. */
double figure_reference(double a, double b);

/* A share as a percentage: 0.031 is "3.1%", 12.5 is "1250%". NAN is "–". */
char *figure_percent(double share);

/* The same with its sign: "+9.7%". What rounds to zero has none. */
char *figure_change(double change);

/* "2.03×", "12.5×", "80×", "1250×". */
char *figure_factor(double factor);

/* "22 ms", "0.4 s", "42 s", "3 min", "1.5 h". */
char *figure_duration(double seconds);
