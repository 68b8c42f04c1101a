/* Whether an event may start a run, of which commit, and with what rights. */
#include <string.h>

#include "bot/ci/comment_text.h"
#include "bot/ci/context.h"
#include "bot/log.h"
#include "github/comments.h"
#include "github/repository.h"

static void react(const Job *job, const char *reaction)
{
    g_autoptr(GError) error = NULL;
    if (!job->asked.dry_run && !github_react(&job->github, job->event.comment_id, reaction, &error))
        log_warning("cannot react to the comment: %s", error->message);
}

/* Answers a comment instead of running. */
static bool reply(Job *job, const char *markdown, GError **error)
{
    if (job->asked.dry_run)
        return job_skip(job, "the comment would get this answer:\n%s", markdown);
    job_skip(job, "the comment gets an answer instead");
    g_autoptr(Comment) posted =
        github_create_comment(&job->github, job->pull->number, markdown, job->event.comment_id, error);
    g_prefix_error(error, "cannot answer the comment: ");
    return posted != NULL;
}

static bool reply_with(Job *job, const char *sentence, const char *literal, const char *rest, GError **error)
{
    g_autofree char *block = comment_literal(literal);
    g_autofree char *markdown = g_strconcat(sentence, "\n\n", block, rest, NULL);
    return reply(job, markdown, error);
}

/* Why the commit that was named will not do, or NULL. A fork's author can push after the maintainer has read the code,
 * and can forge a short id. */
static const char *commit_objection(const Job *job)
{
    const char *named = job->request.commit;
    if (named && !g_str_has_prefix(job->pull->head.commit, named))
        return "That commit is not the head of this pull request. Read what has changed, then post this line:";
    if (job->pull->from_fork && !github_is_commit_id(named))
        return "This pull request comes from a fork, so name the commit to run, in full. "
               "Read its code, then post this line:";
    return NULL;
}

static bool follow_acceptance(Job *job, GError **error)
{
    g_autofree char *answer = NULL;
    bool has_accepted = false;
    if (!job_accept(job, &answer, &has_accepted, error)) {
        g_prefix_error(error, "cannot accept: ");
        return false;
    }
    if (has_accepted)
        react(job, "+1");
    return !answer || reply(job, answer, error);
}

static bool follow_comment(Job *job, const char *words, GError **error)
{
    g_autoptr(GError) mistake = NULL;
    if (!job_parse_words(job, words, &mistake)) {
        react(job, "confused");
        return reply_with(job, "benchbot did not understand that:", mistake->message, request_usage, error);
    }
    react(job, "eyes");
    if (job->request.help)
        return reply(job, request_usage, error);
    if (!job_look_up_pull(job, error))
        return false;
    if (job->pull->closed)
        return reply(job, "This pull request is closed, so benchbot has nothing to measure.\n", error);
    if (job->request.accept)
        return follow_acceptance(job, error);
    const char *objection = commit_objection(job);
    g_autofree char *line = request_as_comment(&job->request, job->pull->head.commit);
    return !objection || reply_with(job, objection, line, NULL, error);
}

static bool admit_comment(Job *job, GError **error)
{
    const Event *event = &job->event;
    g_autofree char *words = event->words ? request_in_comment(event->words) : NULL;
    if (!words || !job->pull->number || !event->comment_author)
        return job_skip(job, "this is not a new " REQUEST_COMMAND " comment on a pull request");
    if (!job_check_credentials(job, error))
        return false;
    bool can_write = false;
    if (!github_check_write_access(&job->github, event->comment_author, &can_write, error)) {
        g_prefix_error(error, "cannot tell whether '%s' may start benchmarks: ", event->comment_author);
        return false;
    }
    if (!can_write)
        return job_skip(job, "starting benchmarks takes write access, which '%s' lacks", event->comment_author);
    return follow_comment(job, words, error);
}

static bool admit_dispatch(Job *job, GError **error)
{
    const Request *request = &job->request;
    if (job->event.words && !job_parse_words(job, job->event.words, error)) {
        g_prefix_error(error, "the input 'args' takes the words of " REQUEST_COMMAND ": ");
        return false;
    }
    if (request->accept)
        return input_error(error,
                           "regressions are accepted with a comment on the pull request, not in the input 'args'");
    if (request->help)
        return job_skip(job, "the input 'args' takes the words of a comment.\n%s", request_usage);
    if (!job_look_up_pull(job, error))
        return false;
    if (request->commit && !(job->pull->number && g_str_has_prefix(job->pull->head.commit, request->commit)))
        return input_error(error, "'%s' is not the head of the pull request in the input 'pr'", request->commit);
    return true;
}

static bool admit_after_run(Job *job, GError **error)
{
    if (job->pull->from_fork || job->pull->number || job->event.run_event != EVENT_PULL_REQUEST)
        return job->pull->from_fork || job_look_up_pull(job, error);
    return job_find_pull_of_run(job, 0, error);
}

static bool admit(Job *job, GError **error)
{
    const JobRequest *asked = &job->asked;
    switch (job->event.kind) {
    case EVENT_ISSUE_COMMENT:
        return admit_comment(job, error);
    case EVENT_WORKFLOW_DISPATCH:
        return admit_dispatch(job, error);
    case EVENT_WORKFLOW_RUN:
        return admit_after_run(job, error);
    case EVENT_NONE:
        /* With both sides named and nothing to post, GitHub has nothing to add. */
        if (asked->dry_run && asked->base && asked->head)
            return true;
        return job_check_credentials(job, error) && job_look_up_pull(job, error);
    default:
        return job_look_up_pull(job, error);
    }
}

static bool check_fork_event(const Job *job, GError **error)
{
    EventKind kind = job->event.kind;
    if (job->pull->from_fork && (kind == EVENT_PULL_REQUEST_TARGET || kind == EVENT_WORKFLOW_RUN))
        return input_error(error,
                           "a fork's code is never run under %s, where it could reach secrets; measure it under "
                           "pull_request, and post with 'benchbot report'",
                           job->runner.event_name);
    const char *head = job->asked.head;
    if (job->pull->from_fork && kind == EVENT_ISSUE_COMMENT && head && strcmp(head, job->request.commit) != 0)
        return input_error(error, "--head '%s' is not the fork's commit that the comment names; leave it out", head);
    return true;
}

static Job *admitted_job(const JobRequest *asked, GError **error)
{
    g_autoptr(Job) job = job_open(asked, error);
    if (!job || !admit(job, error))
        return NULL;
    if (!job->idle && !(check_fork_event(job, error) && job_check_credentials(job, error)))
        return NULL;
    job_set_commit(job, asked->head ? asked->head : job->pull->head.commit);
    return g_steal_pointer(&job);
}

Job *job_new_for_gate(const JobRequest *asked, GError **error)
{
    g_autoptr(Job) job = admitted_job(asked, error);
    if (!job || job->idle || !job->pull->from_fork)
        return g_steal_pointer(&job);
    if (asked->no_forks) {
        input_error(error,
                    "pull request %u comes from a fork, which this run may not measure; read its code, then comment "
                    "'" REQUEST_COMMAND " %s' on it",
                    job->pull->number, job->pull->head.commit);
        return NULL;
    }
    if (job->event.kind == EVENT_WORKFLOW_DISPATCH && commit_objection(job)) {
        input_error(error,
                    "pull request %u comes from a fork; read its code, then add its commit %s to the input 'args'",
                    job->pull->number, job->pull->head.commit);
        return NULL;
    }
    return g_steal_pointer(&job);
}

static bool may_store(const Job *job)
{
    EventKind kind = job->event.kind;
    if (kind == EVENT_NONE)
        return true;
    return !job->pull->number &&
           (kind == EVENT_PUSH || kind == EVENT_SCHEDULE || kind == EVENT_RELEASE || kind == EVENT_WORKFLOW_DISPATCH);
}

static bool check_rights(const Job *job, GError **error)
{
    const JobRequest *asked = &job->asked;
    if (asked->dry_run)
        return true;
    if (job->pull->from_fork && job->event.kind != EVENT_PULL_REQUEST)
        return input_error(error,
                           "pull request %u comes from a fork, whose code could read this job's token; measure "
                           "it with --dry-run --json FILE in a job that cannot write, and post that with "
                           "'benchbot report FILE' in another",
                           job->pull->number);
    if (asked->stores && !may_store(job))
        return input_error(error,
                           "results of unmerged code are not stored, so this %s event cannot use --save or "
                           "--push; store from a push or a schedule",
                           job->runner.event_name);
    return true;
}

Job *job_new(const JobRequest *asked, GError **error)
{
    g_autoptr(Job) job = admitted_job(asked, error);
    if (!job)
        return NULL;
    g_autoptr(GError) refusal = NULL;
    if (!job->idle && !check_rights(job, &refusal)) {
        if (job->event.kind == EVENT_ISSUE_COMMENT)
            reply_with(job, "This workflow cannot run that:", refusal->message, NULL, NULL);
        g_propagate_error(error, g_steal_pointer(&refusal));
        return NULL;
    }

    return g_steal_pointer(&job);
}
