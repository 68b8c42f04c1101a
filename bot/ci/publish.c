/* Telling the pull request how a job is going: its comment, its commit status and the job summary. */
#include "bot/ci/context.h"
#include "bot/ci/outputs.h"
#include "bot/log.h"
#include "github/repository.h"
#include "report/render/render.h"

/* Room for a note after the report. */
enum { SUMMARY_RESERVE_BYTES = 16 * 1024 };

void job_set_status(const Job *job, const char *state, const char *description)
{
    const JobRequest *asked = &job->asked;
    if (asked->dry_run || !job_is_review(job) || !job->commit || !job->runner.token)
        return;
    g_autofree char *context = g_strjoin("/", "benchbot", asked->id, NULL);
    g_autoptr(GError) error = NULL;
    if (github_set_status(&job->github, job->commit, &(CommitStatus){ state, context, description, job->run_url },
                          &error))
        return;
    log_warning("cannot set the commit status: %s", error->message);
    /* If the description or the link was refused, the state alone still ends "pending". */
    if (!g_str_equal(state, "pending"))
        github_set_status(&job->github, job->commit, &(CommitStatus){ state, context, "Finished", NULL }, NULL);
}

static bool write_comment(Job *job, CommentText text, bool is_news, GError **error)
{
    if (job->asked.dry_run || !job->pull->number || job->comment_mode == COMMENT_NEVER)
        return true;
    /* Someone who asks gets an answer. And an existing comment is kept true even when there is no news. */
    bool was_asked = job->event.kind == EVENT_ISSUE_COMMENT;
    text.only_update = job->comment_mode == COMMENT_ON_CHANGE && !is_news && !was_asked;
    job->comment.pull = job->pull->number;
    if (pull_comment_write(&job->comment, &text, error))
        return true;
    g_prefix_error(error, "cannot comment on pull request %u: ", job->pull->number);
    return false;
}

static void write_notice(Job *job, CommentTextKind kind, const char *markdown, bool is_news)
{
    g_auto(Marker) marker = marker_make(job->asked.id, job->commit, job->run_url);
    g_autoptr(GError) error = NULL;
    if (write_comment(job, (CommentText){ .kind = kind, .markdown = markdown, .marker = &marker }, is_news, &error))
        return;
    log_warning("%s", error->message);
    if (kind != TEXT_RUNNING)
        pull_comment_remove_running(&job->comment, job->asked.id, &marker, NULL);
}

void job_set_comment_mode(Job *job, CommentMode mode)
{
    job->comment_mode = mode;
}

void job_announce(Job *job, CommentMode mode)
{
    job_set_comment_mode(job, mode);
    /* Whoever runs this by hand is watching it, and has no job to link to. */
    if (job->event.kind == EVENT_NONE && !job->run_url)
        return;
    g_autofree char *notice = comment_notice(COMMENT_RUNNING, NULL, job->commit, job->run_url);
    write_notice(job, TEXT_RUNNING, notice, false);
    job_set_status(job, "pending", "Running");
}

void job_abandon(Job *job, const char *reason)
{
    if (job->concluded || job->idle)
        return;
    job->concluded = true;
    g_autofree char *notice =
        comment_notice(reason ? "❌ Benchmarks: the job failed" : "⚪ Benchmarks: the job was cancelled", reason,
                       job->commit, job->run_url);
    g_autoptr(GError) error = NULL;
    if (!runner_add_summary(&job->runner, notice, &error))
        log_warning("%s", error->message);
    write_notice(job, TEXT_NO_REPORT, notice, reason != NULL);
    job_set_status(job, "error", reason ? "The job failed" : "The job was cancelled");
}

static bool write_summary(const Job *job, const Report *report, GError **error)
{
    if (!job->runner.summary_path)
        return true;
    g_autofree char *markdown = render_markdown(report, JOB_SUMMARY_MAX_BYTES - SUMMARY_RESERVE_BYTES);
    return runner_add_summary(&job->runner, markdown, error);
}

/* In place of "running", or of an older report. */
static void tell_of_refusal(Job *job, const Report *report, const GError *refusal, bool is_news)
{
    g_autofree char *headline = render_headline(report);
    g_autofree char *detail = g_strdup_printf("%s\nThe full report is in the job's %s.\n%s", headline,
                                              job->runner.summary_path ? "summary" : "log", refusal->message);
    g_autofree char *notice =
        comment_notice("⚠️ Benchmarks: the report could not be posted", detail, job->commit, job->run_url);
    write_notice(job, TEXT_NO_REPORT, notice, is_news);
}

static bool post_report(Job *job, const Report *report, GError **error)
{
    g_auto(Marker) marker = marker_of_report(report, job->asked.id);
    g_autofree char *markdown = comment_markdown(report, &marker);
    Verdict verdict = report->verdict;
    bool is_news = verdict == VERDICT_REGRESSED || verdict == VERDICT_IMPROVED || verdict == VERDICT_FAILED;
    g_autoptr(GError) failure = NULL;
    if (write_comment(job, (CommentText){ .kind = TEXT_REPORT, .markdown = markdown, .marker = &marker }, is_news,
                      &failure))
        return true;
    tell_of_refusal(job, report, failure, is_news);
    if (!g_error_matches(failure, GITHUB_ERROR, GITHUB_ERROR_FORBIDDEN) || !job->runner.summary_path) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    log_warning("%s; the report is in the job summary", failure->message);
    return runner_add_summary(
        &job->runner, "This job could not comment: its token lacks the permission `pull-requests: write`.", error);
}

bool job_publish(Job *job, const Report *report, CommentMode mode, ExitCode outcome, GError **error)
{
    job_set_comment_mode(job, mode);
    job->concluded = true;
    /* Each is tried whatever became of the others. The first error is kept. */
    bool done = write_summary(job, report, error);
    done &= post_report(job, report, done ? error : NULL);
    g_autofree char *headline = render_headline(report);
    job_set_status(job, outcome == EXIT_DONE ? "success" : outcome == EXIT_REGRESSED ? "failure" : "error", headline);
    done &= outputs_write_report(job, report, done ? error : NULL);
    return done;
}
