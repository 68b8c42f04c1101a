/* One suite's commands in the checkouts: its build, and a launch of each side. */
#pragma once

#include "bot/config/config.h"
#include "bot/git/checkout.h"

/* Where commands run. All is borrowed. */
typedef struct {
    Workshop *workshop;
    const Checkouts *checkouts;
    const Config *config;
} Site;

typedef struct {
    ResultSet *results; /* NULL after a failure, and for a side that was not launched */
    char *error;        /* "the suite exited with status 2" */
    char *output;       /* the last lines */
    const Format *format;
    double busy_threads; /* see Outcome */
} Launch;

void launch_clear(Launch *launch);

/* Runs a build command with the folder and variables of `suite`. Sets only `error` and `output`. */
Launch launch_build(const Site *site, const Suite *suite, const char *command, SideIndex side);

typedef struct {
    SideIndex order[SIDE_COUNT];
    unsigned side_count;
    bool together;      /* all at once, instead of each after the last */
    bool count_threads; /* not with `together` */
    unsigned cpu;       /* or CPU_ANY */
} RoundPlan;

/* Launches the planned sides, and fills in their elements of `launches`, which start out zeroed. */
void launch_round(const Site *site, const Suite *suite, const RoundPlan *plan, Launch launches[SIDE_COUNT]);
