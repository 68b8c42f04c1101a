#include "report/history/segment.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#include "report/stats/summary.h"

/* The share of a normal distribution that lies within one standard deviation. */
static const double WITHIN_ONE_SIGMA = 0.68;

static double quantile(const double *sorted, unsigned count, double share)
{
    double place = share * (count - 1);
    unsigned below = (unsigned)place;
    return below + 1 < count ? sorted[below] + (place - below) * (sorted[below + 1] - sorted[below]) : sorted[below];
}

/* The autocorrelation at lag 1 of the values, each held between `low` and `high`. */
static double memory_of(const double *values, unsigned count, double low, double high)
{
    double mean = 0, squares = 0, products = 0, previous = 0;
    for (unsigned i = 0; i < count; i++)
        mean += CLAMP(values[i], low, high);
    mean /= count;
    for (unsigned i = 0; i < count; i++) {
        double deviation = CLAMP(values[i], low, high) - mean;
        squares += deviation * deviation;
        products += deviation * previous;
        previous = deviation;
    }
    /* Measuring from the mean biases the estimate by -1/count. */
    return high > low ? products / squares + 1.0 / count : 0;
}

static Segment describe(const Sequence *sequence, unsigned start, unsigned end)
{
    const double *sorted = sequence->sorted + start;
    unsigned count = end - start;
    double low = quantile(sorted, count, (1 - WITHIN_ONE_SIGMA) / 2);
    double high = quantile(sorted, count, (1 + WITHIN_ONE_SIGMA) / 2);
    double deviation = count > 1 ? stats_standard_deviation(sorted, count) : 0;
    return (Segment){
        .start = start,
        .end = end,
        .level = quantile(sorted, count, 0.5),
        .noise = (high - low) / 2,
        .squares = deviation * deviation * count,
        .memory = memory_of(sequence->values + start, count, low, high),
    };
}

Segment segment_measure(const Sequence *sequence, unsigned start, unsigned end)
{
    memcpy(sequence->sorted + start, sequence->values + start, (end - start) * sizeof(double));
    stats_sort(sequence->sorted + start, end - start);
    return describe(sequence, start, end);
}

Segment segment_join(const Sequence *sequence, const Segment *first, const Segment *second)
{
    double *sorted = sequence->sorted;
    unsigned left = first->end, right = segment_length(second);
    g_autofree double *incoming = g_memdup2(sorted + second->start, right * sizeof(double));
    for (unsigned place = second->end; right > 0;)
        sorted[--place] =
            left > first->start && sorted[left - 1] > incoming[right - 1] ? sorted[--left] : incoming[--right];
    return describe(sequence, first->start, second->end);
}

unsigned segment_length(const Segment *segment)
{
    return segment->end - segment->start;
}

double segment_share_beyond(const Sequence *sequence, const Segment *segment, double bound, double direction)
{
    unsigned beyond = 0;
    for (unsigned i = segment->start; i < segment->end; i++)
        beyond += (sequence->values[i] - bound) * direction > 0;
    return (double)beyond / segment_length(segment);
}

double sequence_scatter(const Sequence *sequence)
{
    if (sequence->count < 2)
        return 0;
    unsigned count = sequence->count - 1;
    g_autofree double *jumps = g_new(double, count);
    for (unsigned i = 0; i < count; i++)
        jumps[i] = fabs(sequence->values[i + 1] - sequence->values[i]);
    stats_sort(jumps, count);
    return quantile(jumps, count, WITHIN_ONE_SIGMA) / G_SQRT2;
}
