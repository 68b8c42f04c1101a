/* Robust figures of a stretch of a series. */
#pragma once

/* Finite values, and room for as many in which each stretch keeps its own sorted. */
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
} Stretch;

Stretch stretch_measure(const Sequence *sequence, unsigned start, unsigned end);

/* Of two neighbours as one. Quicker than measuring anew. */
Stretch stretch_join(const Sequence *sequence, const Stretch *first, const Stretch *second);

unsigned stretch_length(const Stretch *stretch);

/* The share of its values that lie beyond `bound`, on the side that the sign of `direction` gives. */
double stretch_share_beyond(const Sequence *sequence, const Stretch *stretch, double bound, double direction);

/* The standard deviation of a sequence about its level, wherever that goes, from the jumps between neighbours. */
double sequence_scatter(const Sequence *sequence);
