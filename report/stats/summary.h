/* Summaries of a sample. Values are finite and in any order. */
#pragma once

#include <stddef.h>

#include "report/model/result.h"

void stats_sort(double *values, size_t count);

/* The mean of the middle two when `count` is even; NAN when it is zero. */
double stats_median(const double *values, size_t count);

/* Of its samples; NAN unless it is ok. */
double result_median(const Result *result);

/* NAN when `count` is zero. */
double stats_mean(const double *values, size_t count);

/* With n - 1 in the denominator; NAN for fewer than two values. */
double stats_standard_deviation(const double *values, size_t count);

/* The step of the coarse timer or counter that made `values`: the smallest gap between two that differ. It is zero
 * unless some differ and some are equal. */
double stats_tick(const double *values, size_t count);
