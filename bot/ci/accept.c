/* /benchmark accept. Only a writer's comment adds an acceptance, and only benchbot's own comment holds it. */
#include "bot/ci/acceptance.h"
#include "bot/ci/comment_text.h"
#include "bot/ci/context.h"
#include "bot/ci/report_problems.h"
#include "bot/log.h"

void job_apply_acceptances(Job *job, Report *report)
{
    if (report->tally.of[VERDICT_REGRESSED] == 0)
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(PullState) state = job_read_state(job, &error);
    if (error)
        log_warning("cannot see whether any regression was accepted: %s", error->message);
    problems_mark_accepted(state->problems, report);
}

bool job_accept(Job *job, char **reply, bool *has_accepted, GError **error)
{
    job_set_commit(job, job->pull->head.commit);
    job->comment.pull = job->pull->number;
    g_autoptr(PullState) state = pull_comment_read(&job->comment, error);
    if (!state)
        return false;
    /* GitHub's times are in whole seconds. Within one, the ids tell which comment came first. */
    const Event *event = &job->event;
    bool came_after = job->comment.shown && job->comment.shown->id < event->comment_id;
    AcceptComment comment = { job->request.accept, event->comment_author, job->pull->head.commit,
                              event->comment_created_s + came_after };
    unsigned count = pull_state_accept(state, &comment, reply);
    *has_accepted = count > 0;
    if (count == 0)
        return true;
    if (job->asked.dry_run)
        return job_skip(job, "the comment would accept %u of the regressions", count);
    g_autofree char *body = comment_text(state, job->asked.id);
    if (!pull_comment_write(&job->comment, body, false, error))
        return false;
    job_set_status(job, state, pull_state_status(state));
    return job_skip(job, "'%s' accepted %u of the regressions", comment.by, count);
}
