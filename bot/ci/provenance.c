/* Where saved reports may be posted. That comes from the event or the command line, never from the reports. */
#include <string.h>

#include "bot/ci/context.h"
#include "report/util/text.h"

static bool follow_run(Job *job, const Report *report, GError **error)
{
    if (job->event.run_id) {
        job->run_id = job->event.run_id;
        text_replace(&job->run_url, runner_run_url(&job->runner, job->run_id));
    }
    job_set_commit(job, job->pull->head.commit);
    if (job->pull->number)
        return true;
    if (job->event.run_event != EVENT_PULL_REQUEST && job->event.run_event != EVENT_NONE)
        return job_skip(job, "that run was not started by a pull request");
    return job_find_pull_of_run(job, report ? report->context.pull_request : 0, error);
}

static bool find_pull_and_commit(Job *job, const Report *report, GError **error)
{
    const JobRequest *asked = &job->asked;
    if (asked->head && !github_is_commit_id(asked->head))
        return input_error(error, "--head takes a commit id in full here, not '%s'", asked->head);
    if (job->event.kind == EVENT_WORKFLOW_RUN)
        return follow_run(job, report, error) && job_check_credentials(job, error);
    if (!job_check_credentials(job, error) || (!asked->head && !job_look_up_pull(job, error)))
        return false;
    job_set_commit(job, asked->head ? asked->head : job->pull->head.commit);
    return true;
}

/* A run that left no report cannot say how much it was asked for, but the event that it shares with this job can. */
static void recall_request(Job *job)
{
    const Event *event = &job->event;
    g_autofree char *words =
        event->words && event->kind == EVENT_ISSUE_COMMENT ? request_in_comment(event->words) : g_strdup(event->words);
    if (words)
        job_parse_words(job, words, NULL);
}

Job *job_new_for_report(const JobRequest *asked, const Report *report, GError **error)
{
    g_autoptr(Job) job = job_open(asked, error);
    if (!job || !find_pull_and_commit(job, report, error))
        return NULL;
    recall_request(job);
    return g_steal_pointer(&job);
}

bool job_check_report(const Job *job, const Report *report, GError **error)
{
    const char *repository = job->runner.repository;
    if (!job_is_review(job) && job->event.run_event != EVENT_PULL_REQUEST)
        return true;
    if (report->context.repository && repository && g_ascii_strcasecmp(report->context.repository, repository) != 0)
        return input_error(error, "the report is of the repository '%s', not '%s'", report->context.repository,
                           repository);
    if (report->context.pull_request && report->context.pull_request != job->pull->number)
        return input_error(error, "the report is of pull request %u, which this job is not about",
                           report->context.pull_request);
    /* Two files that `compare` read have no commit; but a workflow's report always has one. */
    bool needs_commit = report->head.commit || job->event.kind == EVENT_WORKFLOW_RUN;
    if (job->commit && needs_commit && g_strcmp0(report->head.commit, job->commit) != 0)
        return input_error(error, "the report is of the commit '%s', not '%s'; measure again",
                           report->head.commit ? report->head.commit : "none", job->commit);
    return true;
}

const char *job_conclusion(const Job *job)
{
    return job->asked.job_status ? job->asked.job_status : job->event.run_conclusion;
}
