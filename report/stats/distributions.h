/* The distributions behind the tests. Every probability is two-sided. */
#pragma once

#include <stddef.h>

/* P(|Z| >= |z|) for a standard normal Z. */
double normal_p(double z);

/* P(|T| >= |t|) for Student's T. `freedom` is positive, and may be fractional or INFINITY. */
double student_p(double t, double freedom);

/* The t > 0 whose student_p is `p`, for 0 < p < 1. */
double student_critical(double p, double freedom);

/* The chance that `scores`, given random signs, add up to at least as far from zero as they do now. It is exact for
 * up to 128 scores; beyond that the normal approximation is close. */
double sign_flip_p(const int *scores, size_t count);

/* Fisher's exact test, and one-sided: the chance of at least `hits` in `trials`, were they as likely as the others. */
double fisher_p(unsigned hits, unsigned trials, unsigned other_hits, unsigned other_trials);
