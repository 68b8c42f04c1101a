/* The levels at which a benchmark stayed, run after run, and the stretches over which it drifted. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* With fewer, no change can be told from noise. */
enum { FEWEST_RUNS = 6 };

typedef struct {
    const double *values;  /* finite, oldest first */
    const double *spreads; /* like Observation.spread */
    unsigned count;
    bool higher_is_better;
} Runs;

typedef struct {
    unsigned start, end; /* its runs are those from `start` up to but not including `end` */
    double first, last;  /* its value at the first and the last of them; they differ where it drifts */
    bool is_step;        /* from the level before, which it otherwise continues */
    unsigned earliest_start, latest_start; /* of a step: where else the noise would allow it to be */

    /* Private. */
    double noise;
    bool is_logarithmic;
} Level;

/* The latest runs, where they stand apart from their level. */
typedef struct {
    unsigned count;       /* 0 when they do not */
    double before, after; /* the median of the runs before them, and their own */
} Tail;

/* Levels that cover the runs in order; none with fewer than FEWEST_RUNS. */
GArray *levels_find(const Runs *runs, Tail *tail);

typedef struct {
    double value;     /* the level */
    double low, high; /* about 95% of the undisturbed runs lie between these */
} Band;

/* At a run that the levels cover. */
Band levels_band(const GArray *levels, unsigned run);

/* Half the band's width as a share of its value; NAN when that is zero. */
double band_noise(Band band);

/* Whether `value` is more than twice as far from the level as the band reaches. */
bool band_has_outlier(Band band, double value);
