/* What measuring both sides found about a change in the history. */
#pragma once

#include "report/history/timeline.h"
#include "report/model/report.h"

/* It owns its strings. The platform, the suite and the metric may be NULL. */
typedef struct {
    char *platform, *machine; /* of the timeline */
    char *suite, *name, *metric;
    char *base, *head; /* commits */
    CheckOutcome outcome;
    double change; /* NAN when it has no size */
} Check;

void check_free(void *pointer);

/* Whether measuring the commits at its ends could tell anything. */
bool change_can_be_checked(const Change *change);

/* From the row of that measurement, which is NULL when it gave none. */
Check *check_new(const Timeline *timeline, const Series *series, const Change *change, const Row *row);

/* A check speaks of each change that lies between its commits, since more runs can move a change's ends. `checks` are
 * oldest first, and may be NULL. */
void checks_apply(const GPtrArray *checks, Timeline *timeline);

/* What to multiply a level at that point by, for the differences between levels to be the measured ones. */
double series_correction(const Series *series, const Point *point);
