/* What a test says about the shift from one sample to another, in the samples' own scale. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Intervals miss the truth this often. */
#define INTERVAL_MISS_RATE 0.05

typedef struct {
    double shift;
    double low, high;  /* the 95% interval; NAN when there is none */
    bool significant;  /* at the test's `alpha`, which is two-sided */
    double detectable; /* the shift that would be significant four times in five; NAN when not known */
} Estimate;

/* A standard error and its degrees of freedom, which are INFINITY when it is known and not estimated. */
typedef struct {
    double error;
    double freedom;
} Uncertainty;

/* Student's t-test of `shift` against zero. */
Estimate estimate_student(double shift, Uncertainty uncertainty, double alpha);

/* Of the difference between the means of two samples of at least two values each (Welch and Satterthwaite). */
Uncertainty uncertainty_welch(const double *a, size_t a_count, const double *b, size_t b_count);
