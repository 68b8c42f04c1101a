/* How one suite's results are chosen, grouped and judged. All is borrowed from the configuration. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "report/model/units.h"

/* Which of a launch's repetitions stands for it. */
typedef enum { SUMMARY_BEST, SUMMARY_MEDIAN, SUMMARY_MEAN } LaunchSummary;

/* Settings for the benchmarks whose full name matches. Every matching rule applies; for each setting the last wins. */
typedef struct {
    GRegex *match;
    double threshold; /* NAN: not set */
    bool ignore;      /* left out of the report, which says how many were */
    Better better;
    char *metric; /* the metric that decides instead of the main one; may be NULL */
} Rule;

typedef struct {
    double threshold;            /* 0.02 is 2% */
    const GPtrArray *rules;      /* Rule; may be NULL, as may the other pointers */
    const GRegex *filter;        /* only benchmarks whose full name matches */
    const char *const *group_by; /* parameter names; NULL-terminated */
    Better better;               /* overrides the direction of primary results */
    const char *metric;          /* decides instead of the main metric, where a benchmark has it */
    LaunchSummary summary;
} Policy;
