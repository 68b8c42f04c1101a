/* What a Job knows, for this folder alone. */
#pragma once

#include "bot/ci/job.h"
#include "bot/ci/pull_comment.h"
#include "bot/ci/request.h"
#include "github/event.h"
#include "github/runner.h"

struct Job {
    JobRequest asked;
    Runner runner;
    GitHub github;
    Event event;
    PullRequest *pull; /* the event's, completed from the API; its number is 0 when there is none */
    Request request;
    char *commit;  /* the one under test; NULL while unknown, and for a working tree */
    gint64 run_id; /* of the run that measures; 0 when it is unknown */
    char *run_url; /* its page; may be NULL */
    bool idle;
    bool pull_is_unknown; /* --pr named one that could not be looked up */

    PullComment comment;
    CommentMode comment_mode;
    bool concluded;
};

/* Reads the runner's variables, the event and --pr, and asks GitHub nothing. */
Job *job_open(const JobRequest *asked, GError **error);

/* Logs why there is nothing to do. Yields true, for `return job_skip(job, "...")`. */
bool job_skip(Job *job, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Refuses a job that is to write to a pull request but has no means to. */
bool job_check_credentials(const Job *job, GError **error);

/* Looks the pull request up, unless the event told all about it. */
bool job_look_up_pull(Job *job, GError **error);

/* Finds the pull request of the run that a workflow_run follows, trying the number `guess` first unless it is 0. */
bool job_find_pull_of_run(Job *job, unsigned guess, GError **error);

void job_set_commit(Job *job, const char *commit);

/* Whether it is about a pull request or a merge group. */
bool job_is_review(const Job *job);

/* Parses the words of the event's comment or dispatch into Job.request. */
bool job_parse_words(Job *job, const char *words, GError **error);

/* How much this run is asked to measure. */
Scope job_scope(const Job *job);

/* The state in the comment of its pull request, or of the one that its merge group adds. It is blank when there is
 * none, and on failure. */
PullState *job_read_state(Job *job, GError **error);

/* Of Job.commit, described by `state`. A failure is only logged. */
void job_set_status(const Job *job, const PullState *state, PullStatus status);

/* Carries out a writer's /benchmark accept. *reply is Markdown to answer with, which is never NULL unless it
 * *has_accepted something; the job is then idle. */
bool job_accept(Job *job, char **reply, bool *has_accepted, GError **error);
