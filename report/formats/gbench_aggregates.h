/* Telling Google Benchmark's aggregates from its benchmarks where only names mark them: in CSV, on the console, and in
 * other tools' copies. A benchmark may itself be called "moving_mean". */
#pragma once

#include <glib.h>

typedef struct {
    char *name;
    double iterations; /* of an aggregate, mostly the number of repetitions; NAN when not known */
    size_t stem;       /* for an aggregate, the length of its benchmark's name; else 0 */
} GbenchName;

/* An array of GbenchName, which owns the names. */
GArray *gbench_names_new(void);
void gbench_names_add(GArray *names, const char *name, double iterations);

/* Sets each `stem`. The names are those of all rows, in the order in which they were printed. */
void gbench_names_find_aggregates(GArray *names);
