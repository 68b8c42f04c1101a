#include "report/stats/summary.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

static int compare_doubles(const void *a, const void *b)
{
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

void stats_sort(double *values, size_t count)
{
    if (count > 1)
        qsort(values, count, sizeof *values, compare_doubles);
}

double stats_median(const double *values, size_t count)
{
    if (count == 0)
        return NAN;
    g_autofree double *sorted = g_memdup2(values, count * sizeof *values);
    stats_sort(sorted, count);
    return count % 2 ? sorted[count / 2] : sorted[count / 2 - 1] / 2 + sorted[count / 2] / 2;
}

double stats_mean(const double *values, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    return count > 0 ? sum / (double)count : NAN;
}

double stats_standard_deviation(const double *values, size_t count)
{
    double mean = stats_mean(values, count), squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += (values[i] - mean) * (values[i] - mean);
    return count > 1 ? sqrt(squares / (double)(count - 1)) : NAN;
}

double stats_tick(const double *values, size_t count)
{
    g_autofree double *sorted = g_memdup2(values, count * sizeof *values);
    stats_sort(sorted, count);
    double tick = INFINITY;
    bool tied = false;
    for (size_t i = 1; i < count; i++) {
        if (sorted[i] == sorted[i - 1])
            tied = true;
        else
            tick = fmin(tick, sorted[i] - sorted[i - 1]);
    }
    return tied && isfinite(tick) ? tick : 0;
}

double result_median(const Result *result)
{
    return stats_median((const double *)result->samples->data, result->samples->len);
}
