/* Least-squares fits to any stretch of a series, each in constant time. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Sums Sums;

/* Of the points (places[i], values[i]), whose places ascend. */
Sums *sums_new(const unsigned *places, const double *values, unsigned count);
void sums_free(Sums *sums);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sums, sums_free)

typedef struct {
    unsigned start, end; /* its points are those from `start` up to but not including `end` */
    double first, last;  /* its height at the first and the last of them */
    double squares;      /* the sum of their squared distances from it */
} Line;

/* There must be a point in the stretch, and two for a sloped line. */
Line line_flat(const Sums *sums, unsigned start, unsigned end);
Line line_sloped(const Sums *sums, unsigned start, unsigned end);

unsigned line_length(const Line *line);
bool line_is_flat(const Line *line);
