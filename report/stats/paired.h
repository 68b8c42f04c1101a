/* The shift between two sides that were measured in pairs, each pair in random order. */
#pragma once

#include "report/stats/estimate.h"

/* `count` is at least two. */
Estimate paired_estimate(const double *base, const double *head, size_t count, double alpha);
