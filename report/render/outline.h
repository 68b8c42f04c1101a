/* A report sorted into what the comment and the terminal show. All rows are borrowed, and in natural order. */
#pragma once

#include "report/model/report.h"

enum { NOT_WORTH_FOLDING = 2 }; /* rows */

/* One error, and all the suites that it stopped. */
typedef struct {
    const SuiteSide *side;
    bool on_head;
    GPtrArray *suites; /* SuiteDetails */
} SuiteFailure;

typedef struct {
    const Report *report;
    unsigned benchmarks; /* that were to be compared */

    bool several_platforms, several_suites;
    const char *metric; /* of all primary values; NULL when it is the main one, or they differ */

    GPtrArray *changes;  /* regressions, then improvements, the biggest first */
    GPtrArray *unproved; /* Row, as are the next eight: those that look far worse, the biggest first */
    GPtrArray *unknown;  /* the other compared benchmarks that tell too little */
    GPtrArray *layout;
    GPtrArray *worse_beside;
    GPtrArray *beyond_limit; /* though the head is not to blame, or that is not proved */
    GPtrArray *newly_failing;
    GPtrArray *head_values; /* the added ones, when nothing could be compared */
    GPtrArray *uncompared;  /* the other primary ones with no comparison */
    GPtrArray *secondary;
    GPtrArray *groups;   /* Group: those with regressions, those with improvements, the quiet ones */
    GPtrArray *failures; /* SuiteFailure: the head's, then the baseline's */
} Outline;

Outline *outline_new(const Report *report);
void outline_free(Outline *outline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outline, outline_free)

/* The lists that are shown unfolded after the changes, each under its sentence. */
typedef struct {
    const GPtrArray *rows;
    const char *sentence;
} Aside;

enum { ASIDES = 4 };
Aside outline_aside(const Outline *outline, unsigned index);

/* Those of Outline.uncompared that have that verdict. */
GPtrArray *outline_uncompared(const Outline *outline, Verdict verdict);

/* About `count` of Outline.changes: the worst regressions, and at least a few of the improvements. Appends the others
 * to `rest`. */
GPtrArray *outline_top_changes(const Outline *outline, unsigned count, GPtrArray *rest);

/* Whether the Rows are of several suites. The variants of one count as one. */
bool suites_differ(const GPtrArray *rows);

/* Whether any of the structs in `entries` differ in the string at `offset`. */
bool texts_differ(const GPtrArray *entries, size_t offset);
