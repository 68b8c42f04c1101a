/* A parameter sweep in slices: for each value of each parameter, the rows that have it. */
#pragma once

#include "report/model/report.h"
#include "report/render/tally.h"

/* Borrows from the rows. */
typedef struct {
    const char *key, *value;
    GPtrArray *rows;
    Geomean geomean;
    Tally tally;
} Slice;

/* The Slices of `rows`, by parameter and then in natural order. Leaves out a parameter that has one value, very many,
 * or only one row for each, since its slices would say nothing new. */
GPtrArray *sweep_slices(const GPtrArray *rows);

/* The names of the rows' parameters, borrowed, in order of first appearance; at most `limit`. */
GPtrArray *sweep_keys(const GPtrArray *rows, unsigned limit);
