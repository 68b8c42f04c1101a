/* What Google Benchmark's three layouts share: rows that are repetitions, and rows that summarise those. */
#pragma once

#include "report/formats/source.h"

typedef struct GbenchRuns GbenchRuns;

/* Gives each row of the text to gbench_add_row. It may be called twice. */
typedef void (*GbenchLayout)(Source *source, GbenchRuns *runs);

/* `rows_have_types` when each says whether it is an aggregate. */
void gbench_read(Source *source, GbenchLayout read_rows, bool rows_have_types);

typedef struct {
    const char *name;      /* with an aggregate's suffix */
    const char *aggregate; /* "mean", "stddev", ...; "" for a repetition; NULL when only the suffix can tell */
    const char *instance;  /* as in Reading */
    const char *label;
    ResultStatus status;
    const char *reason;
    double real_time;
    double cpu_time;
    double real_step, cpu_step; /* as in Reading */
    const char *time_unit;
    double iterations; /* 0 or NAN when it is not known */
} GbenchRow;

void gbench_add_row(GbenchRuns *runs, const GbenchRow *row);

/* Of the last row. */
void gbench_add_counter(GbenchRuns *runs, const char *name, double value, bool is_rate);
