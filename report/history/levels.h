/* The levels at which a benchmark stayed, run after run. Between two of them lies a change point. */
#pragma once

#include <glib.h>

typedef struct {
    unsigned start, end; /* its values are those from `start` up to but not including `end` */
    double value;        /* their median */
    double low, high;    /* the noise band: about 95% of them would lie inside if the noise were normal */
} Level;

/* Levels that cover the finite `values` in order: one for a flat series, none for an empty one. */
GArray *levels_find(const double *values, unsigned count);
