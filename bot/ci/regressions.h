/* A pull request's regressions, and who accepted which. benchbot's own comment remembers them, in its marker. */
#pragma once

#include "report/model/report.h"

typedef struct {
    char *id;   /* of its platform, suite, name and metric */
    char *name; /* NULL when there was no room for it */
    bool has_ratio;
    bool is_current;       /* in the report that the comment shows */
    Acceptance acceptance; /* while nobody has accepted it, `up_to` is the size that would be */
} Regression;

typedef struct {
    GPtrArray *list; /* Regression */
    bool is_report;  /* the comment shows one, and no notice */
    bool stays_red;  /* accepting them all is not enough: something failed, or there were too many to remember */
} Regressions;

Regressions *regressions_of_report(const Report *report);
void regressions_free(Regressions *regressions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Regressions, regressions_free)

/* One word, which is empty when there are none. Anything that is not such a word reads as none. */
char *regressions_write(const Regressions *regressions);
Regressions *regressions_read(const char *word);

/* Adds those of `earlier` that were accepted and that it lacks, so that they outlast runs in which they do not show. */
void regressions_keep_accepted(Regressions *regressions, const Regressions *earlier);

/* An AcceptanceFinder, whose data is a Regressions. */
const Acceptance *regressions_find_acceptance(const Row *row, const void *regressions);

/* Accepts the open ones whose names match; with NULL, all. Returns how many. `reason` may be NULL. */
unsigned regressions_accept(Regressions *regressions, const GRegex *names, const char *by, const char *reason);

/* Those of the report that nobody has accepted. */
bool regression_is_open(const Regression *regression);
