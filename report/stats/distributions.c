#include "report/stats/distributions.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

enum { MOST_TERMS = 500, MOST_NEWTON_STEPS = 100, MOST_EXACT_SCORES = 128 };

double normal_p(double z)
{
    return erfc(fabs(z) / G_SQRT2);
}

static double log_beta(double a, double b)
{
    return lgamma(a) + lgamma(b) - lgamma(a + b);
}

/* The regularised incomplete beta function by its continued fraction, evaluated forwards (Lentz's method). It
 * converges quickly for x < (a + 1) / (a + b + 2). */
static double incomplete_beta(double x, double a, double b)
{
    double fraction = 1, upper = 1, lower = 0;
    for (int term = 1; term <= MOST_TERMS; term++) {
        double m = floor(term / 2.0);
        double numerator = x * (term % 2 ? -(a + m) * (a + b + m) : m * (b - m)) / ((a + term - 1) * (a + term));
        lower = 1 / (1 + numerator * lower);
        upper = 1 + numerator / upper;
        fraction *= upper * lower;
        if (fabs(upper * lower - 1) < 1e-12)
            break;
    }
    return exp(a * log(x) + b * log1p(-x) - log_beta(a, b)) / (a * fraction);
}

double student_p(double t, double freedom)
{
    if (isinf(freedom) || isinf(t * t))
        return normal_p(t);
    double a = freedom / 2, x = freedom / (freedom + t * t);
    return x < (a + 1) / (a + 2.5) ? incomplete_beta(x, a, 0.5)
                                   : 1 - incomplete_beta(t * t / (freedom + t * t), 0.5, a);
}

static double student_density(double t, double freedom)
{
    if (isinf(freedom))
        return exp(-t * t / 2) / sqrt(2 * G_PI);
    return exp(-(freedom + 1) / 2 * log1p(t * t / freedom) - log_beta(freedom / 2, 0.5)) / sqrt(freedom);
}

/* The normal tail's leading terms, stretched by the near-normality of sqrt(freedom * log(1 + t^2 / freedom)). */
static double rough_critical(double p, double freedom)
{
    double depth = -2 * log(p), z_squared = depth > 2 ? depth - log(G_PI / 2 * depth) : depth / 4;
    return sqrt(isinf(freedom) ? z_squared : freedom * expm1(z_squared / freedom * (1 + 0.5 / freedom)));
}

/* Newton's method on log p against log t, which is concave and, far out in a heavy tail, nearly straight. */
double student_critical(double p, double freedom)
{
    double t = rough_critical(p, freedom);
    for (int i = 0; i < MOST_NEWTON_STEPS; i++) {
        double tail = student_p(t, freedom);
        double step = log(tail / p) * tail / (2 * t * student_density(t, freedom));
        t *= exp(step);
        if (fabs(step) < 1e-4)
            break;
    }
    return t;
}

/* The chance that a random subset of the scores' sizes adds up to at most `most`. */
static double subset_sum_chance(const int *scores, size_t count, size_t most)
{
    g_autofree double *subsets = g_new0(double, most + 1);
    subsets[0] = 1;
    for (size_t i = 0; i < count; i++) {
        size_t size = (size_t)abs(scores[i]);
        for (size_t sum = most + 1; sum-- > size;)
            subsets[sum] += subsets[sum - size];
    }
    double total = 0;
    for (size_t sum = 0; sum <= most; sum++)
        total += subsets[sum];
    return ldexp(total, -(int)count);
}

double sign_flip_p(const int *scores, size_t count)
{
    double positive = 0, negative = 0, squares = 0;
    for (size_t i = 0; i < count; i++) {
        *(scores[i] > 0 ? &positive : &negative) += abs(scores[i]);
        squares += (double)scores[i] * scores[i];
    }
    if (positive == negative)
        return 1;
    if (count > MOST_EXACT_SCORES)
        return normal_p((positive - negative) / sqrt(squares));
    return 2 * subset_sum_chance(scores, count, (size_t)fmin(positive, negative));
}

static double log_choices(double count, double chosen)
{
    return lgamma(count + 1) - lgamma(chosen + 1) - lgamma(count - chosen + 1);
}

double fisher_p(unsigned hits, unsigned trials, unsigned other_hits, unsigned other_trials)
{
    unsigned total = hits + other_hits;
    double p = 0;
    for (unsigned own = hits; own <= MIN(total, trials); own++)
        p += exp(log_choices(trials, own) + log_choices(other_trials, total - own) -
                 log_choices(trials + other_trials, total));
    return p;
}
