/* Pull requests with a known change, measured on imaginary machines and judged as `run` would. Needs no cmocka. */
#pragma once

#include "report/model/report.h"

typedef enum {
    NOISE_NORMAL,
    NOISE_HEAVY_TAILS,
    NOISE_BURSTS,     /* a neighbour slows every benchmark for some launches at a time */
    NOISE_SLOW_SWING, /* shared by all benchmarks */
    NOISE_TWO_SPEEDS, /* each launch of each benchmark is either fast or slow */
    NOISE_DRIFT,
    NOISE_COARSE_TIMER,
    NOISE_SECOND_IS_SLOWER,
    NOISE_KINDS,
} NoiseKind;

extern const char *const noise_names[NOISE_KINDS];

/* Benchmarks are named "b0", "b1" and so on. The threshold is 2% and the false-alarm rate 1%. */
typedef struct {
    NoiseKind noise;
    double noise_size; /* the standard deviation of a launch's own noise; what the kind adds grows with it */
    unsigned benchmarks;
    unsigned changed; /* how many of them, from the first, are `factor` times as slow on the head */
    double factor;
    unsigned rounds;
    bool selects; /* launches leave out the benchmarks that rest, and time is short from the start */
} Scenario;

typedef struct {
    Report *report;
    unsigned rounds;
    double judging_s; /* CPU time in benchbot's own code */
} Outcome;

Outcome simulate(const Scenario *scenario, unsigned seed);

/* Counts of pull requests, over the seeds from zero. */
typedef struct {
    unsigned false_alarms; /* an unchanged benchmark was flagged */
    unsigned caught;       /* the first benchmark regressed */
    unsigned covered;      /* its interval held the truth */
    unsigned geomean_covered;
    unsigned rounds; /* in all */
} Counts;

Counts simulate_many(const Scenario *scenario, unsigned pull_requests);

/* From the standard normal distribution. */
double random_normal(GRand *random);
