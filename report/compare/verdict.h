/* From an estimate to a row's figures and verdict: what all kinds of evidence share. */
#pragma once

#include "report/compare/tracks.h"
#include "report/stats/estimate.h"

/* Tests work on logarithms, so that a shift is a ratio. With a zero or a negative value they work on the values as
 * shares of the baseline's. */
typedef struct {
    bool logarithmic;
    double reference; /* the size of the baseline's value */
} Scale;

Scale scale_of(const Row *row);
double scale_apply(Scale scale, double value);

/* The side's known values in that scale. */
GArray *scale_side(Scale scale, const Side *side);

typedef struct {
    Evidence evidence;
    Scale scale;
    Estimate estimate;
} Finding;

/* For two bare numbers, or with `noiseless` for a metric that repeats exactly. */
Finding finding_by_threshold(const Row *row, bool noiseless);

Verdict finding_verdict(const Finding *finding, const Row *row);

/* More evidence of the same kind would hardly change its verdict. */
bool finding_is_settled(const Finding *finding, const Row *row);

/* Weighs the evidence on a comparable track. */
typedef Finding Judge(const Track *track, const void *context);

/* Gives every shown row its values, figures and verdict. */
void judge_rows(Comparison *comparison, Judge *judge, const void *context);

/* The median of the side's known values. */
double side_median(const Side *side);
