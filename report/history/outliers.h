/* Which runs of a series were disturbed. All values are finite. */
#pragma once

#include <stdbool.h>

/* The least that counts as a step, in the values' scale, where 0.01 is about 1%. */
#define SMALLEST_STEP 0.005

/* A level lasts at least this many runs. */
enum { SHORTEST_LEVEL = 3 };

/* The standard deviation of `values` about their level, wherever that goes, from the moves between neighbours. */
double scatter_of(const double *values, unsigned count);

/* Whether clearly more of the values that are far from their neighbours lie below them than above. */
bool outliers_are_low(const double *values, unsigned count);

typedef struct {
    unsigned *places;   /* the ascending indexes of the undisturbed values */
    unsigned count;     /* of them; at least 1 */
    double disturbance; /* the root mean square, over all runs, of what the others have above their level */
} Undisturbed;

/* There are at least SHORTEST_LEVEL values, and disturbances raise them. One that is within `tolerance` of the level
 * around it is always kept. The caller frees the places. */
Undisturbed outliers_remove(const double *values, unsigned count, double tolerance);
