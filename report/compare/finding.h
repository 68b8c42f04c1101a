/* From an estimate to a row's figures and verdict: what all kinds of evidence share. */
#pragma once

#include "report/compare/measurements.h"
#include "report/stats/estimate.h"

/* Tests work on logarithms, so that a shift is a ratio. With a zero or a negative value they work on the values. */
typedef struct {
    bool logarithmic;
    double reference; /* when they do, the size of the baseline's value */
} Scale;

Scale scale_of(const Measurement *measurement);
double scale_apply(Scale scale, double value);

/* The side's known values in that scale. */
GArray *scale_samples(Scale scale, const Samples *samples);

typedef struct {
    const Measurement *measurement;
    Scale scale;
    Evidence evidence;
    Estimate estimate;
    double alpha;      /* what the estimate's p-value must not exceed */
    double detectable; /* the shift that would have been significant four times in five */
    const char *note;  /* for Row.note; may be NULL */
    bool coarse;       /* for Row.coarse */
    bool is_empty_loop;
    bool has_head_value; /* instead of its median, which the shift is not from */
    double head_value;
} Finding;

Finding finding_by_test(const Measurement *measurement, Scale scale, Evidence evidence, Estimate estimate,
                        double alpha);

/* The shift between the sides' medians, taken at its word. With `noiseless` it is its own interval; else it has none.
 */
Finding finding_by_threshold(const Measurement *measurement, bool noiseless);

/* Where readings only come in steps, and noise does not carry them from one step to another, each may be off by a step.
 * This widens the finding to that. `tick_ns` is the step of the suite's timer, or 0. */
void finding_heed_resolution(Finding *finding, double tick_ns);

/* No processor does anything in a third of a nanosecond. Where both sides are quicker, this makes it no change. */
void finding_heed_empty_loop(Finding *finding);

/* The shift as a worsening: positive when the head is worse. */
double finding_worsening(const Finding *finding);

/* It is beyond the threshold, and its interval excludes zero. That is too little for a flag. */
bool finding_suggests_change(const Finding *finding);

/* Its whole interval is within notable_change. */
bool finding_rules_out_notable_change(const Finding *finding);

/* Its estimate is within the threshold, and its interval rules out a notable change. */
bool finding_is_unremarkable(const Finding *finding);

Verdict finding_verdict(const Finding *finding);
bool finding_is_flagged(const Finding *finding);

/* Its whole interval is on one side of the threshold, and its verdict says so. */
bool finding_is_settled(const Finding *finding);

/* Sets the row's evidence, verdict and figures. */
void finding_apply(const Finding *finding, Row *row);
