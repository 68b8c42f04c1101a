/* How many benchmarks and suites fared how. */
#pragma once

#include "report/model/report.h"

/* Only primary rows count. */
typedef struct {
    unsigned of[VERDICT_FAILED + 1]; /* indexed by Verdict */
    unsigned total;
    unsigned compared; /* regressed, improved, unchanged or inconclusive */
    unsigned blind;    /* inconclusive, with no interval and no size of change that could have shown */
    unsigned newly_failing;
} Tally;

Tally tally_rows(const GPtrArray *rows);

/* Benchmarks were compared, but none could have been flagged: "no change found" would say nothing. */
bool tally_is_blind(const Tally *tally);

/* "s", unless `count` is 1. */
const char *plural(unsigned count);

/* Appends "3 regressed" to a comma-separated list, unless `count` is 0. */
void append_count(GString *list, unsigned count, const char *what);

/* Regressions and improvements. */
unsigned tally_changes(const Tally *tally);

/* "2 regressed, 1 improved"; empty when there is neither. */
void append_changes(GString *list, const Tally *tally);
