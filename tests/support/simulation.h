/* Pull requests with a known change, measured on imaginary machines by the real planner, and judged as `run` would.
 * Needs no cmocka. */
#pragma once

#include "report/model/report.h"

typedef enum {
    NOISE_NORMAL,
    NOISE_HEAVY_TAILS,
    NOISE_BURSTS,     /* a neighbour slows every benchmark for some seconds at a time */
    NOISE_SLOW_SWING, /* shared by all benchmarks */
    NOISE_TWO_SPEEDS, /* each launch of each benchmark is either fast or slow */
    NOISE_DRIFT,
    NOISE_COARSE_TIMER,
    NOISE_SECOND_IS_SLOWER,
    NOISE_KINDS,
} NoiseKind;

extern const char *const noise_names[NOISE_KINDS];

typedef enum { IGNORES_FILTER, OBEYS_FILTER, KNOWN_HARNESS /* which may be split into batches too */ } Selecting;

/* Benchmarks are named "b0", "b1" and so on. The threshold is 2% and the false-alarm rate 1%. */
typedef struct {
    NoiseKind noise;
    double noise_size; /* the standard deviation of a launch's own noise; what the kind adds grows with it */
    unsigned benchmarks;
    unsigned changed; /* how many of them, from the first, are `factor` times as slow on the head */
    double factor;
    unsigned rounds;

    Selecting selecting;
    double budget_s;      /* 0: no limit */
    double start_s;       /* of a launch; 0 is one second */
    double each_s;        /* of each benchmark in it */
    unsigned costly_from; /* unless it is 0, this benchmark and every tenth after it take 20 times as long */
    bool is_first_costly; /* so does the first */
    bool has_slow_suite;  /* a second suite, of unchanged benchmarks that take 5 times as long */
} Scenario;

typedef struct {
    Report *report;
    unsigned rounds;  /* of the first suite */
    double seconds;   /* on the imaginary machine */
    double judging_s; /* CPU time in benchbot's own code */
} Outcome;

Outcome simulate(const Scenario *scenario, unsigned seed);

/* Counts of pull requests, over the seeds from zero. */
typedef struct {
    unsigned false_alarms; /* an unchanged benchmark was flagged */
    unsigned caught;       /* the first benchmark regressed */
    unsigned covered;      /* its interval held the truth */
    unsigned geomean_covered;
    unsigned ticks;
    unsigned rounds; /* in all, as is the next */
    double seconds;
} Counts;

Counts simulate_many(const Scenario *scenario, unsigned pull_requests);

/* From the standard normal distribution. */
double random_normal(GRand *random);
