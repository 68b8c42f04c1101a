/* What keeps a commit from being green: the regressions and failures that its runs found, and who accepted which.
 *
 * A list of them is a GPtrArray that owns its Problems. No string in one holds a secret, and all are untrusted. */
#pragma once

#include "report/model/report.h"

typedef enum { PROBLEM_REGRESSION, PROBLEM_FAILED_BENCHMARK, PROBLEM_FAILED_SUITE } ProblemKind;

/* Only the first two stand. The others are kept for their acceptances, and to tell what is news. */
typedef enum {
    FOUND_BY_LATEST_RUN,
    FOUND_BY_EARLIER_RUN, /* of this commit, and no run has ruled it out */
    FOUND_ON_LAST_COMMIT, /* and this one has no report yet */
    FOUND_NO_LONGER,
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

typedef struct {
    unsigned open, accepted; /* regressions */
    unsigned failures;
} ProblemCounts;

/* Of those that stand; and of those among them that the latest run did not find. */
ProblemCounts problems_count(const GPtrArray *problems);
ProblemCounts problems_count_earlier(const GPtrArray *problems);

/* Empties `problems`, and returns what it held, those that matter most first. */
GPtrArray *problems_take_ranked(GPtrArray *problems);

/* From an id to its accepted Problem of the largest size, both borrowed. */
GHashTable *problems_index_acceptances(const GPtrArray *problems);

/* Of those that no longer stand, it keeps the regressions that hold an acceptance or a name that no other does. */
void problems_drop_repeats(GPtrArray *problems);

/* For a new head commit. Only acceptances have any effect on it. */
void problems_leave_commit(GPtrArray *problems);

/* Keeps the `most` that matter most. Of the others that stand, only their number stays. */
void problems_forget(GPtrArray *problems, unsigned most);
