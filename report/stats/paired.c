#include "report/stats/paired.h"

#include <glib.h>
#include <math.h>

#include "report/stats/distributions.h"
#include "report/stats/summary.h"

static Estimate signed_rank(const double *differences, size_t count, double alpha)
{
    g_autofree int *scores = g_new0(int, count);
    g_autofree double *averages = g_new(double, count *(count + 1) / 2);
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < count; j++) {
            if (fabs(differences[j]) <= fabs(differences[i]))
                scores[i] += (differences[i] > 0) - (differences[i] < 0);
            if (j <= i)
                averages[total++] = (differences[i] + differences[j]) / 2;
        }
    }
    stats_sort(averages, total);
    double n = (double)count;
    size_t cut = (size_t)fmax(0, (double)total / 2 - 1.96 * sqrt(n * (n + 1) * (2 * n + 1) / 24) - 1);
    double low = averages[cut], high = averages[total - 1 - cut];
    Estimate estimate = estimate_student((averages[total / 2] + averages[(total - 1) / 2]) / 2,
                                         (Uncertainty){ (high - low) / 3.92, INFINITY }, alpha);
    return (Estimate){ estimate.shift, low, high, sign_flip_p(scores, count) <= alpha, estimate.detectable };
}

Estimate paired_estimate(const double *base, const double *head, size_t count, double alpha)
{
    g_autofree double *differences = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        differences[i] = head[i] - base[i];
    if (ldexp(2, -(int)count) <= alpha)
        return signed_rank(differences, count, alpha);
    double n = (double)count;
    Uncertainty uncertainty = { stats_standard_deviation(differences, count) / sqrt(n), n - 1 };
    return estimate_student(stats_mean(differences, count), uncertainty, alpha);
}
