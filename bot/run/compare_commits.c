/* A run, from top to bottom: commits → builds → measurements → report. */
#include "bot/run/compare_commits.h"

#include "bot/measure/schedule.h"
#include "bot/run/profiles.h"
#include "bot/run/recheck.h"
#include "bot/run/stored_runs.h"
#include "report/compare/judge.h"
#include "report/util/secrets.h"
#include "report/util/text.h"

static void note_side_variables(const char *side, char **variables, Measurements *all)
{
    for (char **variable = variables; variable && *variable; variable++) {
        g_autofree char *shown = secret_redact_variable(*variable);
        texts_add(all->notes, "Only the %s was built and launched with %s.", side, shown);
    }
}

static void describe_commits(const RunRequest *request, const Builds *builds, Measurements *all)
{
    bool is_dirty = builds->of[SIDE_HEAD] && builds->of[SIDE_HEAD]->is_dirty;
    all->head = (Revision){ commit_id_text(request->sources.head), is_dirty ? g_strdup("working tree") : NULL,
                            .kind = REVISION_MEASURED };
    if (request->sources.base && !request->confirm)
        all->base = (Revision){ commit_id_text(request->sources.base), .kind = REVISION_MEASURED };
    if (!is_dirty && g_strcmp0(all->base.commit, all->head.commit) == 0)
        texts_add(all->notes, "The baseline and the head are the same commit.");
    note_side_variables("baseline", request->side_env[SIDE_BASE], all);
    note_side_variables("head", request->side_env[SIDE_HEAD], all);

    GString *line = g_string_new("benchbot run --dry-run");
    if (request->sources.base)
        g_string_append_printf(line, " --base %s", git_oid_tostr_s(git_commit_id(request->sources.base)));
    if (!is_dirty)
        g_string_append_printf(line, " --head %s", all->head.commit);
    if (all->context.reproduce)
        g_string_append_printf(line, " %s", all->context.reproduce);
    text_replace(&all->context.reproduce, g_strchomp(g_string_free(line, false)));
}

/* False when the stored baselines could not be read; the suites are measured even then. */
static bool measure(const Run *run, const StoredRuns *stored, GError **error)
{
    const RunRequest *request = run->request;
    Config config = *request->config;
    config.budget_s *= request->confirm ? CONFIRM_SCREENING_SHARE : 1;
    Schedule schedule = { &config,
                          { request->confirm ? NULL : run->builds->of[SIDE_BASE], run->builds->of[SIDE_HEAD] },
                          run->random,
                          .calibrating = request->calibrating,
                          .skip = run_skip_rule(run) };
    schedule_start(&schedule, run->all);
    bool loaded = stored_runs_record(stored, run->all, error);
    recheck_used_code(run, &config, run->all);
    schedule_finish(&schedule, run->all);
    return loaded;
}

Report *compare_commits(const RunRequest *request, Builds *builds, GError **error)
{
    /* The store comes first, so that one that cannot be used costs no time. */
    g_auto(StoredRuns) stored = { 0 };
    if (!stored_runs_open(&stored, request, error))
        return NULL;

    g_autoptr(Measurements) all = measurements_new();
    all->context = run_context_copy(&request->context);
    texts_add_all(all->warnings, request->warnings);
    if (!builds_make(builds, request, all, error))
        return NULL;
    describe_commits(request, builds, all);

    g_autoptr(GRand) random = g_rand_new_with_seed(request->seed);
    Run run = { request, builds, random, all };
    bool loaded = measure(&run, &stored, error);
    if (request->confirm)
        recheck_stored_suspects(&run);
    recheck_layout(&run);
    profile_flagged(&run);

    /* Saving comes before anything is printed, and is tried whatever became of the baselines. */
    stored_runs_save(&stored, builds->of[SIDE_HEAD], all, loaded ? error : NULL);
    return judge(all, request->config->false_alarm_rate);
}
