/* What keeps a commit from being green: the regressions and failures that its runs found, and who accepted which.
 *
 * A list of them is a GPtrArray that owns its Problems. No string in one holds a secret, and all are untrusted. */
#pragma once

#include "report/model/report.h"

typedef enum { PROBLEM_REGRESSION, PROBLEM_FAILED_BENCHMARK, PROBLEM_FAILED_SUITE, PROBLEM_KINDS } ProblemKind;

/* Only the first two stand. The others are kept for their acceptances, and to tell what is news. */
typedef enum {
    FOUND_BY_LATEST_RUN,
    FOUND_BY_EARLIER_RUN, /* of this commit, and no run has ruled it out */
    FOUND_ON_LAST_COMMIT, /* and this one has no report yet */
    FOUND_NO_LONGER,
    FOUND_KINDS,
} Found;

#define NOT_YET_POSTED G_MAXINT64

typedef struct {
    ProblemKind kind;
    Found found;
    char *id;       /* a digest of its platform, suite, name and metric; empty for those that were forgotten */
    unsigned count; /* 1, or how many were forgotten */

    /* For people. Each may be NULL. */
    char *name;
    char *place;  /* its platform, suite and metric, as far as they tell it from others */
    char *change; /* "9.7% slower" */
    char *run_url;

    char *baseline; /* empty for a measured one, else such as "@main"; NULL when it is not known */
    bool one_round; /* its run had no more, so another such run can rule it out */
    bool has_ratio; /* see row_slowdown */

    gint64 posted_s;       /* when the comment first showed it this large, by GitHub's clock */
    Acceptance acceptance; /* while nobody has accepted it, `up_to` is the size that would be */
} Problem;

GPtrArray *problems_new(void);

/* Appends a copy of `problem` and of its strings. */
Problem *problems_add(GPtrArray *problems, const Problem *problem);

bool problem_stands(const Problem *problem);
bool problem_is_open_regression(const Problem *problem);

/* Of the problems that stand. */
typedef struct {
    unsigned open, accepted; /* regressions */
    unsigned failures;
} ProblemCounts;

/* Of those that were found in one of the ways from `first` to `last`. */
ProblemCounts problems_count(const GPtrArray *problems, Found first, Found last);

/* Removes what `report` rules out, and adds what it found. `is_thorough` says that it rules out even problems that were
 * forgotten. Returns whether it has an open regression that the last report did not have. */
bool problems_add_report(GPtrArray *problems, const Report *report, bool is_thorough);

/* For a new head commit. Only acceptances have any effect on it. */
void problems_leave_commit(GPtrArray *problems);

/* Keeps the `most` that matter most. Of the others that stand, only their number stays. */
void problems_forget(GPtrArray *problems, unsigned most);

/* Marks the regressions of `report` that are within an accepted size. */
void problems_mark_accepted(const GPtrArray *problems, Report *report);
