/* What measuring a commit against itself says about a suite. */
#pragma once

#include "bot/measure/trial.h"

typedef struct {
    const Trial *alternate, *together; /* judged; either may be NULL */
    unsigned rounds;                   /* that the suite is configured to have */
    double budget_s;                   /* its share of the configured budget */
    double alpha;
} Calibration;

/* A table of its benchmarks' noise, and the settings to use. */
void calibration_print(const Calibration *calibration, GString *out);
