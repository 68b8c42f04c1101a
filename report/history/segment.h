/* Robust figures of a segment of a series. */
#pragma once

/* Finite values, and room for as many in which each segment keeps its own sorted. */
typedef struct {
    const double *values;
    double *sorted;
    unsigned count;
} Sequence;

typedef struct {
    unsigned start, end; /* never empty */
    double level;        /* the median */
    double noise;        /* the standard deviation that the middle 68% suggest, which outliers do not move */
    double squares;      /* the sum of squared deviations, outliers included */
    double memory;       /* the correlation of each value with the next */
} Segment;

Segment segment_measure(const Sequence *sequence, unsigned start, unsigned end);

/* Of two neighbours as one. Quicker than measuring anew. */
Segment segment_join(const Sequence *sequence, const Segment *first, const Segment *second);

unsigned segment_length(const Segment *segment);

/* The share of its values that lie beyond `bound`, on the side that the sign of `direction` gives. */
double segment_share_beyond(const Sequence *sequence, const Segment *segment, double bound, double direction);

/* The standard deviation of a sequence about its level, wherever that goes, from the jumps between neighbours. */
double sequence_scatter(const Sequence *sequence);
