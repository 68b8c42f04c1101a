#include "report/stats/estimate.h"

#include <math.h>

#include "report/stats/distributions.h"
#include "report/stats/summary.h"

/* A normal value is above this many standard deviations below its mean four times in five. */
static const double four_in_five = 0.8416;

Estimate estimate_student(double shift, Uncertainty uncertainty, double alpha)
{
    double margin = uncertainty.error * student_critical(INTERVAL_MISS_RATE, uncertainty.freedom);
    double critical = uncertainty.error * student_critical(alpha, uncertainty.freedom);
    return (Estimate){
        .shift = shift,
        .low = shift - margin,
        .high = shift + margin,
        .significant = fabs(shift) > critical,
        .detectable = critical + four_in_five * uncertainty.error,
    };
}

Uncertainty uncertainty_welch(const double *a, size_t a_count, const double *b, size_t b_count)
{
    double a_error = stats_standard_deviation(a, a_count) / sqrt((double)a_count);
    double b_error = stats_standard_deviation(b, b_count) / sqrt((double)b_count);
    double error = hypot(a_error, b_error);
    if (error == 0)
        return (Uncertainty){ 0, INFINITY };
    double inverse = pow(a_error / error, 4) / (double)(a_count - 1) + pow(b_error / error, 4) / (double)(b_count - 1);
    return (Uncertainty){ error, 1 / inverse };
}
