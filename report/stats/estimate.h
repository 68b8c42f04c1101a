/* What a test says about the shift from one sample to another, in the samples' own scale. */
#pragma once

#include <stddef.h>

/* Intervals miss the truth this often. */
#define INTERVAL_MISS_RATE 0.05

/* A standard error and its degrees of freedom, which are INFINITY when it is known and not estimated. */
typedef struct {
    double error;
    double freedom;
} Uncertainty;

typedef struct {
    double shift;
    double low, high; /* the 95% interval; NAN when there is none */
    double p;         /* two-sided, against a shift of zero */
    Uncertainty uncertainty;
} Estimate;

/* Student's t-test and its interval. */
Estimate estimate_student(double shift, Uncertainty uncertainty);

/* The shift that a test at `alpha` would find four times in five. */
double uncertainty_detectable(Uncertainty uncertainty, double alpha);

/* Of the difference between the means of two samples of at least two values each (Welch and Satterthwaite). */
Uncertainty uncertainty_welch(const double *a, size_t a_count, const double *b, size_t b_count);
