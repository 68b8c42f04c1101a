/* What Google Benchmark's three layouts share: rows that are repetitions, and rows that summarise those. */
#pragma once

#include "report/formats/source.h"

typedef struct GbenchRuns GbenchRuns;

GbenchRuns *gbench_runs_new(Source *source);

/* Adds the benchmarks of which there were only aggregates, and frees `runs`. */
void gbench_runs_finish(GbenchRuns *runs);

typedef struct {
    const char *name;      /* with an aggregate's suffix */
    const char *aggregate; /* "mean", "stddev", ...; "" for a repetition; NULL when only the suffix can tell */
    const char *instance;  /* as in Reading */
    ResultStatus status;
    const char *reason;
    double real_time;
    double cpu_time;
    double real_step, cpu_step; /* as in Reading */
    const char *time_unit;
    double iterations; /* 0 when it is not known */
} GbenchRow;

void gbench_add_row(GbenchRuns *runs, const GbenchRow *row);

/* Of the last row. */
void gbench_add_counter(GbenchRuns *runs, const char *name, double value, bool is_rate);
