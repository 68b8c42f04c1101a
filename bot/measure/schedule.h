/* Sharing the time budget among the suites that are still undecided. */
#pragma once

#include "bot/measure/trial.h"

typedef struct {
    double budget_s;
    double false_alarm_rate; /* for these trials together */
    GRand *random;
    bool calibrating; /* counts threads, and goes on even when the verdicts are settled */
} Schedule;

/* Runs rounds until every Trial is over. Each gets at least one, whatever the budget. */
void schedule_run(const Schedule *schedule, const GPtrArray *trials);

/* One benchmark's share of the false-alarm rate. */
double schedule_alpha(const Schedule *schedule, const GPtrArray *trials);
