/* Cutting a series into segments of one level each, generously: a first guess, to be tested afterwards. */
#pragma once

#include <glib.h>

/* The index at which each segment starts, as unsigned, beginning with 0. `scatter` is the positive standard deviation
 * of the finite `values`, of which there is at least one, about their level. */
GArray *cuts_propose(const double *values, unsigned count, double scatter);

/* Indexes of the first value at a new level. */
typedef struct {
    unsigned best;
    unsigned earliest, latest; /* that the noise would allow */
} Place;

/* Where between `from` and `to` the level `before` gives way to a different one, `after`. `noise` is a standard
 * deviation. */
Place cuts_place(const double *values, unsigned from, unsigned to, double before, double after, double noise);
