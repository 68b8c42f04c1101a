#include "report/stats/estimate.h"

#include <math.h>

#include "report/stats/distributions.h"
#include "report/stats/summary.h"

Estimate estimate_student(double shift, Uncertainty uncertainty)
{
    double margin = uncertainty.error * student_critical(INTERVAL_MISS_RATE, uncertainty.freedom);
    double p = shift == 0 ? 1 : student_p(shift / uncertainty.error, uncertainty.freedom);
    return (Estimate){ shift, shift - margin, shift + margin, p, uncertainty };
}

double uncertainty_detectable(Uncertainty uncertainty, double alpha)
{
    static const double normal_80th_percentile = 0.8416;
    return uncertainty.error * (student_critical(alpha, uncertainty.freedom) + normal_80th_percentile);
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
