#include "bot/ci/pull_state.h"

#include "bot/ci/report_problems.h"
#include "report/util/text.h"

PullState *pull_state_new(void)
{
    return g_memdup2(&(PullState){ .commit = g_strdup(""), .problems = problems_new() }, sizeof(PullState));
}

static void clear_all_but_problems(PullState *state)
{
    g_free(state->commit);
    g_free(state->run_url);
    g_free(state->notice_detail);
    comment_parts_clear(&state->report);
    *state = (PullState){ .problems = state->problems };
}

void pull_state_free(PullState *state)
{
    clear_all_but_problems(state);
    g_ptr_array_unref(state->problems);
    g_free(state);
}

static void turn_to_commit(PullState *state, const RunIdentity *run)
{
    const char *commit = run->commit ? run->commit : "";
    if (*commit && g_str_equal(state->commit, commit))
        return;
    clear_all_but_problems(state);
    state->commit = g_strdup(commit);
    problems_leave_commit(state->problems);
}

static void set_latest(PullState *state, const RunIdentity *run, Progress progress)
{
    state->latest = (RunProgress){ run->id, progress };
    text_replace(&state->run_url, g_strdup(run->url));
}

static void set_notice(PullState *state, bool has_notice, const char *detail)
{
    state->has_notice = has_notice;
    text_replace(&state->notice_detail, g_strdup(detail));
}

void pull_state_start_run(PullState *state, const RunIdentity *run)
{
    turn_to_commit(state, run);
    set_latest(state, run, PROGRESS_RUNNING);
    set_notice(state, true, NULL);
    if (run->scope == SCOPE_ALL)
        state->full_run = state->latest;
}

/* A run is often cancelled just because a later one has started. */
static bool is_later(const RunProgress *known, const RunIdentity *run)
{
    return run->id > 0 && known->id > run->id;
}

void pull_state_abandon_run(PullState *state, const RunIdentity *run, const char *detail)
{
    turn_to_commit(state, run);
    Progress progress = detail ? PROGRESS_FAILED : PROGRESS_CANCELLED;
    if (run->scope == SCOPE_ALL && !is_later(&state->full_run, run))
        state->full_run = (RunProgress){ run->id, progress };
    if (is_later(&state->latest, run))
        return;
    set_latest(state, run, progress);
    set_notice(state, true, detail);
}

static bool lacks_shard(const Report *report)
{
    for (unsigned i = 0; i < report->suites->len; i++)
        if (((const SuiteDetails *)report->suites->pdata[i])->missing_shard)
            return true;
    return false;
}

bool pull_state_add_report(PullState *state, const RunIdentity *run, const Report *report, FailOn fail_on,
                           bool fell_short)
{
    turn_to_commit(state, run);
    fell_short |= fail_on != FAIL_ON_NEVER && lacks_shard(report);
    set_latest(state, run, report->cancelled ? PROGRESS_CANCELLED : fell_short ? PROGRESS_FAILED : PROGRESS_DONE);
    set_notice(state, false, NULL);
    comment_parts_clear(&state->report);
    state->report = render_comment_parts(report, 0);
    state->knows_fail_on = true;
    state->fail_on = fail_on;

    bool is_full = report->context.scope == SCOPE_ALL;
    if (is_full)
        state->full_run = state->latest;
    const Tally *tally = &report->tally;
    state->compared = MAX(state->compared, tally->compared);
    bool decides_all = tally->flagged + tally->of[VERDICT_UNCHANGED] == state->compared && !report->same_code;
    return problems_add_report(state->problems, report,
                               is_full && state->latest.progress == PROGRESS_DONE && decides_all);
}

void pull_state_withhold_report(PullState *state, const char *detail)
{
    set_notice(state, true, detail);
    g_clear_pointer(&state->report.opening, g_free);
    g_clear_pointer(&state->report.folds, g_free);
}

static bool has_ended_badly(const RunProgress *run)
{
    return run->progress == PROGRESS_FAILED || run->progress == PROGRESS_CANCELLED;
}

void pull_state_dismiss_notice(PullState *state)
{
    if (!has_ended_badly(&state->latest) || state->full_run.progress != PROGRESS_DONE ||
        state->report.sign == HEADLINE_FAILED)
        return;
    state->latest.progress = PROGRESS_DONE;
    set_notice(state, false, NULL);
}

ExitCode pull_state_exit_code(const PullState *state)
{
    ProblemCounts counts = problems_count(state->problems);
    if (counts.failures > 0 && state->fail_on != FAIL_ON_NEVER)
        return EXIT_FAILED;
    return counts.open > 0 && state->fail_on == FAIL_ON_REGRESSION ? EXIT_REGRESSED : EXIT_DONE;
}

PullStatus pull_state_status(const PullState *state)
{
    Progress full_run = state->full_run.progress;
    /* Nothing could end a "pending" that a narrower run sets with no record of a full one. */
    if (state->latest.progress == PROGRESS_RUNNING)
        return full_run == PROGRESS_UNKNOWN ? PULL_AS_IT_WAS : PULL_PENDING;
    /* The marker's first format does not say what turned the status red, or whether anything did. */
    if (!state->knows_fail_on && !state->has_notice)
        return full_run == PROGRESS_DONE && problems_count(state->problems).open == 0 ? PULL_SUCCESS : PULL_AS_IT_WAS;
    ExitCode code = pull_state_exit_code(state);
    if (code == EXIT_FAILED || has_ended_badly(&state->latest))
        return PULL_ERROR;
    if (code == EXIT_REGRESSED)
        return PULL_FAILURE;
    if (has_ended_badly(&state->full_run))
        return PULL_ERROR;
    if (full_run == PROGRESS_RUNNING)
        return PULL_PENDING;
    return full_run == PROGRESS_DONE || state->fail_on == FAIL_ON_NEVER ? PULL_SUCCESS : PULL_AS_IT_WAS;
}
