/* Telling the pull request how a job is going: its comment, its commit status and the job summary.
 *
 * Each telling reads the state as it is at that moment, changes its own part, and writes all of it back. */
#include "bot/ci/comment_text.h"
#include "bot/ci/context.h"
#include "bot/ci/outputs.h"
#include "bot/log.h"
#include "github/repository.h"
#include "report/util/text.h"

/* Room for a note after the report. */
enum { SUMMARY_RESERVE_BYTES = 16 * 1024 };

void job_set_status(const Job *job, const PullState *state, PullStatus status)
{
    static const char *const names[] = {
        [PULL_PENDING] = "pending", [PULL_SUCCESS] = "success", [PULL_FAILURE] = "failure", [PULL_ERROR] = "error"
    };
    const JobRequest *asked = &job->asked;
    if (status == PULL_AS_IT_WAS || asked->dry_run || !job_is_review(job) || !job->commit || !job->runner.token)
        return;
    g_autofree char *context = g_strjoin("/", "benchbot", asked->id, NULL), *description = comment_description(state);
    g_autoptr(GError) error = NULL;
    if (github_set_status(&job->github, job->commit,
                          &(CommitStatus){ names[status], context, description, job->run_url }, &error))
        return;
    log_warning("cannot set the commit status: %s", error->message);
    /* If the description or the link was refused, the state alone still ends "pending". */
    if (status != PULL_PENDING)
        github_set_status(&job->github, job->commit, &(CommitStatus){ names[status], context, "Finished", NULL }, NULL);
}

PullState *job_read_state(Job *job, GError **error)
{
    job->comment.pull = job->pull->number ? job->pull->number : job->event.queued_pull;
    bool can_ask = job->comment.pull && job->runner.token && job->runner.repository;
    PullState *state = can_ask ? pull_comment_read(&job->comment, error) : NULL;
    return state ? state : pull_state_new();
}

static bool keeps_comment(const Job *job)
{
    return !job->asked.dry_run && job->pull->number && job->comment_mode != COMMENT_NEVER;
}

/* One change of the state, from reading it to writing it. */
typedef struct {
    RunIdentity run;
    PullState *state;
    bool may_write;
    bool is_written;
    GError *error; /* of reading or writing */
} Telling;

static void telling_clear(Telling *telling)
{
    pull_state_free(telling->state);
    g_clear_error(&telling->error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Telling, telling_clear)

static RunIdentity identity_of(const Job *job)
{
    return (RunIdentity){ job->commit, job->run_id, job->run_url, job_scope(job) };
}

/* A job that keeps no comment reads it only `for_acceptances`, and goes on without. */
static Telling start_telling(Job *job, bool for_acceptances)
{
    Telling telling = { .run = identity_of(job) };
    bool keeps = keeps_comment(job);
    telling.state = keeps || for_acceptances ? job_read_state(job, keeps ? &telling.error : NULL) : pull_state_new();
    telling.may_write = keeps && !telling.error;
    if (telling.may_write && job->comment.shown)
        text_replace(&job->comment.url, g_strdup(job->comment.shown->url));
    if (telling.may_write && pull_comment_is_newer(&job->comment, telling.state, &telling.run)) {
        log_info("The comment on pull request %u is from a newer run, so it stays as it is", job->pull->number);
        telling.may_write = false;
    }
    /* A comment that is not kept up to date cannot vouch for the rest of the benchmarks. */
    if (job->comment_mode == COMMENT_NEVER)
        telling.state->full_run = (RunProgress){ 0 };
    return telling;
}

static void write_state(Job *job, Telling *telling, bool is_news, bool afresh)
{
    /* Someone who asks gets an answer. And an existing comment is kept true even when there is no news. */
    bool is_wanted = job->comment_mode != COMMENT_ON_CHANGE || is_news || job->event.kind == EVENT_ISSUE_COMMENT ||
                     job->comment.shown;
    if (telling->may_write && is_wanted) {
        g_autofree char *body = comment_text(telling->state, job->asked.id);
        telling->is_written = pull_comment_write(&job->comment, body, afresh, &telling->error);
    }
    g_prefix_error(&telling->error, "cannot comment on pull request %u: ", job->pull->number);
}

/* When nothing can take its place. */
static void remove_running(Job *job)
{
    g_autoptr(PullState) state = pull_comment_read(&job->comment, NULL);
    if (state && state->latest.progress == PROGRESS_RUNNING && state->latest.id == job->run_id &&
        g_str_equal(state->commit, job->commit ? job->commit : ""))
        pull_comment_remove(&job->comment, NULL);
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
    g_auto(Telling) telling = start_telling(job, false);
    pull_state_start_run(telling.state, &telling.run);
    write_state(job, &telling, false, false);
    if (telling.error)
        log_warning("%s", telling.error->message);
    job_set_status(job, telling.state, pull_state_status(telling.state));
}

void job_abandon(Job *job, const char *reason)
{
    if (job->concluded || job->idle)
        return;
    job->concluded = true;
    g_autofree char *detail = reason ? comment_literal(reason) : NULL;
    g_auto(Telling) telling = start_telling(job, false);
    g_autoptr(PullState) alone = pull_state_new();
    pull_state_abandon_run(alone, &telling.run, detail);
    g_autofree char *notice = comment_markdown(alone);
    g_autoptr(GError) error = NULL;
    if (!runner_add_summary(&job->runner, notice, &error))
        log_warning("%s", error->message);

    pull_state_abandon_run(telling.state, &telling.run, detail);
    write_state(job, &telling, reason != NULL, false);
    if (telling.error) {
        log_warning("%s", telling.error->message);
        remove_running(job);
    }
    job_set_status(job, telling.state, pull_state_status(telling.state));
}

/* Returns whether it has a new regression. */
static bool add_report(const Job *job, Telling *telling, const Report *report, const RunResult *result)
{
    bool has_news = pull_state_add_report(telling->state, &telling->run, report, result->fail_on, result->fell_short);
    comment_fit_report(telling->state, report, job->asked.id);
    return has_news;
}

char *job_comment_text(Job *job, const Report *report, const RunResult *result)
{
    if (!job->pull->number)
        return render_markdown(report, COMMENT_MAX_BYTES);
    g_auto(Telling) telling = { .run = identity_of(job), .state = job_read_state(job, NULL) };
    add_report(job, &telling, report, result);
    return comment_text(telling.state, job->asked.id);
}

static bool write_summary(const Job *job, const Report *report, GError **error)
{
    if (!job->runner.summary_path)
        return true;
    g_autofree char *markdown = render_markdown(report, JOB_SUMMARY_MAX_BYTES - SUMMARY_RESERVE_BYTES);
    return runner_add_summary(&job->runner, markdown, error);
}

/* In place of "running", or of an older report. What the report found is remembered all the same. */
static bool tell_of_refusal(Job *job, const Report *report, const RunResult *result, const GError *refusal,
                            bool is_news)
{
    g_autofree char *headline = render_headline(report);
    g_autofree char *text = g_strdup_printf("%s\nThe full report is in the job's %s.\n%s", headline,
                                            job->runner.summary_path ? "summary" : "log", refusal->message);
    g_autofree char *detail = comment_literal(text);
    g_auto(Telling) telling = start_telling(job, false);
    pull_state_add_report(telling.state, &telling.run, report, result->fail_on, result->fell_short);
    pull_state_withhold_report(telling.state, detail);
    write_state(job, &telling, is_news, false);
    if (telling.error) {
        log_warning("%s", telling.error->message);
        remove_running(job);
    }
    return telling.is_written;
}

/* A missing permission fails no job whose report is in its summary. */
static bool forgive_refusal(const Job *job, const GError *refusal, GError **error)
{
    if (!g_error_matches(refusal, GITHUB_ERROR, GITHUB_ERROR_FORBIDDEN) || !job->runner.summary_path) {
        g_propagate_error(error, g_error_copy(refusal));
        return false;
    }
    log_warning("%s; the report is in the job summary", refusal->message);
    return runner_add_summary(
        &job->runner, "This job could not comment: its token lacks the permission `pull-requests: write`.", error);
}

/* The job that keeps the state passes only if the commit does. */
static bool heed_earlier_runs(const Job *job, const PullState *state, ExitCode *code, GError **error)
{
    if (pull_state_exit_code(state) <= *code)
        return true;
    *code = pull_state_exit_code(state);
    g_autofree char *description = comment_description(state);
    log_warning("this commit does not pass, whatever this run found. %s", description);
    return runner_add_summary(
        &job->runner, "\nAn earlier run of this commit found something that this one does not rule out.\n", error);
}

static bool post_report(Job *job, const Report *report, const RunResult *result, ExitCode *code, GError **error)
{
    g_auto(Telling) telling = start_telling(job, report->tally.accepted > 0);
    bool afresh = add_report(job, &telling, report, result);
    Verdict verdict = report->verdict;
    bool is_news = verdict == VERDICT_REGRESSED || verdict == VERDICT_IMPROVED || verdict == VERDICT_FAILED;
    write_state(job, &telling, is_news, afresh);
    bool is_kept =
        telling.is_written || (telling.error && tell_of_refusal(job, report, result, telling.error, is_news));
    bool done = !telling.error || forgive_refusal(job, telling.error, error);

    /* A state that could not be read may hold a regression, and one that cannot be written may be out of date. */
    PullStatus status = pull_state_status(telling.state);
    if (status == PULL_SUCCESS && telling.error && !is_kept && (!done || report->context.scope != SCOPE_ALL)) {
        pull_state_withhold_report(telling.state, NULL);
        status = PULL_ERROR;
    }
    job_set_status(job, telling.state, status);
    return done && (!is_kept || heed_earlier_runs(job, telling.state, code, error));
}

bool job_publish(Job *job, const Report *report, const RunResult *result, ExitCode *code, GError **error)
{
    job->concluded = true;
    /* Each is tried whatever became of the others. The first error is kept. */
    bool done = write_summary(job, report, error);
    if (job_is_review(job) && !job->asked.dry_run)
        done &= post_report(job, report, result, code, done ? error : NULL);
    done &= outputs_write_report(job, report, done ? error : NULL);
    return done;
}
