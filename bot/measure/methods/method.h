/* The table of ways to launch the sides of a round. */
#pragma once

#include "bot/config/config.h"
#include "report/compare/measurements.h"

typedef struct {
    const char *metric;   /* decides unless the suite names one, or its results lack it; may be NULL */
    bool shares_cpu;      /* the sides run at once on one CPU, which stretches their wall times */
    const char *counter;  /* a script that runs the command in $1 and prints its figure; NULL to time it */
    unsigned most_rounds; /* for a method with next to no noise; else 0 */
    const char *note;     /* for a report of two sides that its metric decides; may be NULL */
    const char *merit;    /* why calibrate would choose it over the default */

    /* How the work that a warm-up saw is unlike what it needs, such as "it mostly waits"; NULL when it is not. A method
     * that has this function gets a warm-up that counts threads. */
    const char *(*objection)(const LaunchFacts *facts);
} Method;

/* Indexed by MethodId. The first is the default, and suits all work. */
extern const Method methods[METHOD_COUNT];
