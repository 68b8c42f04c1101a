/* The mean behind a benchmark's main figure.
 *
 * The best repetition, CPU time and a shared CPU are quiet because they leave out pauses, waiting and other threads. So
 * the mean of the wall time is weighed too: over the suite's own launches, and over those of the plain pass. It is
 * noisier, so it is asked only for a change of notable size, and only for a slowdown. */
#pragma once

#include "report/compare/finding.h"

/* Whether more rounds of this suite would leave what its mean says as it is. A slowdown stands once it shows at
 * `look_alpha`, a share of what measurements_alpha gives. True for a measurement that has no mean. */
bool mean_is_settled(const SuiteMeasurements *suite, const Measurement *measurement, double look_alpha);

/* Amends `row`, which has the verdict of `main`, its deciding measurement. `alpha` is from measurements_alpha. */
void means_apply(const SuiteMeasurements *suite, const Finding *main, double alpha, Row *row);
