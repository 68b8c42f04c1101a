/* What measuring a commit against itself says about each suite, and the settings that follow. */
#pragma once

#include "bot/run/run.h"

/* One benchmark under one method. Shares are NAN when the rounds were too few to tell. */
typedef struct {
    const Row *row;
    double noise;      /* of one round's ratio */
    double bias;       /* the size of a difference that lasted through all rounds, and was flagged; else 0 */
    double detectable; /* the smallest change that a run as configured would show */
} BenchmarkNoise;

typedef struct {
    const SuiteMeasurements *measured; /* NULL when the method was not tried */
    GArray *benchmarks;                /* BenchmarkNoise */
    unsigned affordable_rounds;        /* under the configuration */
    double typical, worst;             /* noise */
    double worst_bias;
} MethodNoise;

typedef struct {
    MethodId method;
    const char *reason;
    unsigned rounds; /* 0 when the noise is not known */
    double change;   /* that these rounds show in the noisiest benchmark */
    double seconds;  /* that they take at most */
    bool over_budget;
    double threshold; /* that would keep the bias from raising alarms; 0 when there is none */
} Advice;

typedef struct {
    const Suite *suite;
    const SuiteMeasurements *first; /* with the first method that was tried */
    double budget_s, alpha;         /* that a run as configured gives it */
    MethodNoise noise[METHOD_COUNT];
    Advice advice;
} SuiteCalibration;

typedef struct {
    Measurements *measured[METHOD_COUNT]; /* NULL for a method that was not tried, as is the next */
    Report *reports[METHOD_COUNT];
    GArray *suites; /* SuiteCalibration */
    bool succeeded; /* every suite ran on both sides */
} Calibration;

/* The run's base is its head. Each suite gets `rounds` rounds, or with 0 its own
 * number, with every method that may suit it; with `only_own_method`, with just its own. */
Calibration calibrate(Run *run, unsigned rounds, bool only_own_method);
void calibration_clear(Calibration *calibration);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Calibration, calibration_clear)
