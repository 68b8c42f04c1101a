/* All that is known of a pull request's head commit. The comment and the commit status follow from it alone.
 *
 * Nothing here has any effect outside the state. The comment's marker holds it from one job to the next. */
#pragma once

#include "bot/ci/problems.h"
#include "bot/config/config.h"
#include "bot/error.h"
#include "report/render/render.h"

typedef enum {
    PROGRESS_UNKNOWN,
    PROGRESS_RUNNING,
    PROGRESS_DONE,
    PROGRESS_FAILED, /* it left no report, or not all of one; a suite that fails is a Problem instead */
    PROGRESS_CANCELLED,
    PROGRESS_KINDS,
} Progress;

typedef struct {
    gint64 id; /* of the workflow's run; 0 when it is unknown */
    Progress progress;
} RunProgress;

typedef struct {
    char *commit; /* empty when it is unknown */

    RunProgress latest;   /* the run that was last heard of */
    char *run_url;        /* its page; may be NULL */
    RunProgress full_run; /* the last that was asked for everything */

    /* The comment shows a notice about the latest run, or else the last report. */
    bool has_notice;
    char *notice_detail; /* Markdown; may be NULL */
    CommentParts report; /* all NULL when there is none */

    GPtrArray *problems;
    unsigned compared; /* the most benchmarks that any report did */
    bool knows_fail_on;
    FailOn fail_on; /* of the last report */
} PullState;

/* The run that has something to tell. Its strings are borrowed, and may be NULL. */
typedef struct {
    const char *commit;
    gint64 id;
    const char *url;
    Scope scope;
} RunIdentity;

PullState *pull_state_new(void);
void pull_state_free(PullState *state);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PullState, pull_state_free)

/* Each of the next three first starts afresh if the run is of another commit, keeping only the acceptances. */

void pull_state_start_run(PullState *state, const RunIdentity *run);

/* No report will come. `detail` is Markdown, or NULL when the run was cancelled. */
void pull_state_abandon_run(PullState *state, const RunIdentity *run, const char *detail);

/* The report's own scope counts, not the run's. `fell_short` says that the run failed in a way that is no Problem, such
 * as measuring nothing. Returns whether there is an open regression that the last report did not have.
 * Of the report's text it takes only the headline: see comment_fit_report. */
bool pull_state_add_report(PullState *state, const RunIdentity *run, const Report *report, FailOn fail_on,
                           bool fell_short);

/* Puts a notice, whose `detail` is Markdown, in place of a report that could not be posted. */
void pull_state_withhold_report(PullState *state, const char *detail);

/* A narrower run that came to nothing says nothing of the commit. This goes back to the report before it. */
void pull_state_dismiss_notice(PullState *state);

typedef enum {
    PULL_AS_IT_WAS, /* too little is known to say */
    PULL_PENDING,
    PULL_SUCCESS,
    PULL_FAILURE,
    PULL_ERROR,
} PullStatus;

PullStatus pull_state_status(const PullState *state);

/* What the problems that stand come to under `fail-on`, whichever run found them. */
ExitCode pull_state_exit_code(const PullState *state);
