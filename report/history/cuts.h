/* Cutting a series into segments of one level each, generously: a first guess, to be tested afterwards. */
#pragma once

#include <glib.h>

/* The index at which each segment starts, as unsigned, beginning with 0. `scatter` is the positive standard deviation
 * of the finite `values`, of which there is at least one, about their level. */
GArray *cuts_propose(const double *values, unsigned count, double scatter);

/* Where between `from` and `to` the level `before` best gives way to a different one, `after`: the index of the
 * latter's first value. */
unsigned cuts_place(const double *values, unsigned from, unsigned to, double before, double after);
