/* One suite being measured, a round at a time. */
#pragma once

#include "bot/measure/launch.h"
#include "report/compare/comparison.h"

typedef struct {
    const Site *site;
    const Suite *suite;
    Report *report;
    SuiteDetails *details; /* the report's; it is over once this has a stop_reason, or an error on the head */
    Policy policy;
    Comparison *comparison;
    Method method;
    unsigned cpu;
    bool runs[SIDE_COUNT];
    bool has_cpu_time;
    double busy_threads[SIDE_COUNT]; /* during the warm-up; NAN when not known */
    double round_s;                  /* how long the last round took */
} Trial;

/* Adds the suite's details to `report`. All arguments must outlive the trial. */
Trial *trial_new(const Site *site, const Suite *suite, Method method, Report *report);
void trial_free(void *trial);

bool trial_is_over(const Trial *trial);

/* Takes a side out because of this failed build or launch. The head's failure ends the trial. */
void trial_fail(Trial *trial, SideIndex side, const Launch *launch);

/* Launches that are not counted. With `count_threads`, or for the method together, they find `busy_threads`.
 * One that outlasts `affordable_s` is counted after all, rather than double the time of a slow suite. */
void trial_warm_up(Trial *trial, GRand *random, bool count_threads, double affordable_s);

/* Launches each side once, in random order. A round that is interrupted is not counted. */
void trial_round(Trial *trial, GRand *random);

/* How a side is unlike the single-threaded, CPU-bound work that the method together needs, such as "it mostly waits";
 * NULL when neither is. */
const char *trial_unlike_together(const Trial *trial);

/* "the baseline" or "the head". */
const char *side_name(SideIndex side);
