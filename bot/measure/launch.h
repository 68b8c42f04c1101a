/* Running a suite's command once in a build, and reading its results. */
#pragma once

#include "bot/build/build.h"
#include "bot/process/file_watch.h"
#include "report/compare/identity.h"

typedef struct {
    ResultSet *results;   /* NULL after a failure, and for a side that was not launched */
    char *error;          /* "the suite exited with status 2" */
    char *output;         /* the last lines */
    const Format *format; /* NULL for sizes */
    double busy_threads;  /* see ChildResult, as for the next three */
    bool exited;
    int status;
    FileTrace *trace;
    double seconds;           /* with its service and preparation */
    double peak_bytes;        /* 0 where the results have it, or a counter would distort it */
    bool failed_when_watched; /* so it ran again, and succeeded unwatched */
} Launch;

void launch_clear(Launch *launch);

/* Puts its results under their later names. */
void launch_rename(Launch *launch, Renames *renames);

/* Whether it was watched, and touches files so often that this may have added 1% to its time. */
bool launch_was_slowed(const Launch *launch);

/* In which way a suite is launched. */
typedef struct {
    MethodId method;
    const char *command; /* in place of its `run` */
    const char *service; /* and of its `service` */
    const char *length;  /* for BENCHBOT_LENGTH; NULL leaves that to the command */
    bool is_only_timed;  /* as under `format: command` */
    bool is_sampled;     /* by a profiler, which adds to its server's usage */
    double timeout_s;
    unsigned cpu; /* or CPU_ANY, which leaves it to the method */
} LaunchStyle;

typedef struct {
    const Suite *suite;
    LaunchStyle style;
    const char *filter;      /* may be NULL, as may the next */
    GHashTable *known_names; /* see ReadSettings */
    Renames *renames;        /* for the results; may be NULL */
    bool at_once;            /* instead of each after the last */
    bool count_threads;      /* not with `at_once`, nor is the next */
    WatchLevel watch;
    unsigned cpu; /* or CPU_ANY */
} LaunchPlan;

/* Launches the suite in each of at most two builds, and fills in as many `launches`, which start out zeroed. */
void launch_builds(const LaunchPlan *plan, const Build *const *builds, Launch *launches, unsigned count);
