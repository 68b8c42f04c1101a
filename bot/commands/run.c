#include "bot/commands/command.h"
#include "bot/commands/deliver.h"
#include "bot/commands/run_request.h"
#include "bot/log.h"
#include "bot/process/interrupt.h"
#include "bot/run/bisect.h"
#include "bot/run/compare_commits.h"
#include "bot/shell.h"

/* The options that change what is measured or how it is judged. */
#define MEASURING_OPTIONS                                                                                                                \
    "no-merge-base config suite filter env base-env head-env rounds budget threshold false-alarm-rate method cpu build better group-by " \
    "input-format baseline confirm store bisect"

static bool find_sources(Job *job, RunRequest *request, const Options *options, GError **error)
{
    Sources *sources = &request->sources;
    SourceRequest wanted = { options->base, options->head, options->no_merge_base, .needs_history = options->bisect };
    bool head_only = !options->base && !options->bisect && !options->both_sides && !options->confirm &&
                     (options->save || options->baselines);
    if (head_only && options->baselines && job_find_sources(job, &wanted, sources, NULL)) {
        /* A run that is stored is the branch's own, and all since the last one is its change. */
        if (options->save)
            request->merge_base = g_steal_pointer(&sources->base);
        else
            request->confirm = CONFIRM_BEHIND;
        return true;
    }
    /* A stored baseline can do without a merge base: the head's own ancestors are looked for instead. */
    sources_clear(sources);
    wanted.head_only = head_only;
    return job_find_sources(job, &wanted, sources, error);
}

static char *spell_measuring_options(const Options *options)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    options_spell(options, MEASURING_OPTIONS, builder);
    if (options->command) {
        g_strv_builder_add(builder, "--");
        g_strv_builder_addv(builder, (const char **)options->command);
    }
    g_auto(GStrv) words = g_strv_builder_end(builder);
    return shell_join(words);
}

/* Once there is a report, a failure must not keep it from anyone: it is logged, and counts in the exit code. */
static bool log_failure(GError **failure)
{
    bool failed = *failure != NULL;
    if (failed)
        log_error("%s", (*failure)->message);
    g_clear_error(failure);
    return failed;
}

static ExitCode publish(Job *job, Report *report, const Config *config, const Options *options, GError **failure)
{
    bool failed = log_failure(failure);
    job_apply_acceptances(job, report);
    RunResult result = { config->fail_on, failed || deliver_exit_code(report, FAIL_ON_NEVER) == EXIT_FAILED };
    g_autofree char *comment = options->markdown ? job_comment_text(job, report, &result) : NULL;
    deliver_report(report, comment, options, failure);
    result.fell_short |= log_failure(failure);
    ExitCode code = result.fell_short ? EXIT_FAILED : deliver_exit_code(report, config->fail_on);
    job_publish(job, report, &result, &code, failure);
    return log_failure(failure) ? EXIT_FAILED : code;
}

static ExitCode run_job(Job *job, const Options *options, GError **error)
{
    g_auto(RunRequest) request = { 0 };
    if (!deliver_check(options, error) || !run_request_init(&request, options, error) ||
        !find_sources(job, &request, options, error) || !run_request_configure(&request, options, error))
        return EXIT_FAILED;
    job_describe(job, &request.context, request.warnings);
    request.context.dashboard_url = g_strdup(request.config->dashboard);
    request.context.remark = g_strdup(request.config->remark);
    request.context.has_flame_graph = options->html != NULL;
    request.context.reproduce = spell_measuring_options(options);

    job_announce(job, request.config->comment);
    g_auto(Run) measuring = { 0 };
    g_autoptr(Report) report = (options->bisect ? bisect_commits : compare_commits)(&measuring, &request, error);
    return report ? publish(job, report, request.config, options, error) : EXIT_FAILED;
}

static ExitCode run(Options *options, GError **error)
{
    JobRequest asked;
    g_autoptr(Job) job = options_for_job(options, &asked, error) ? job_new(&asked, error) : NULL;
    if (!job || job_is_idle(job))
        return job ? EXIT_DONE : EXIT_FAILED;
    options_add_request(options, job_words(job));
    /* A bisection needs both ends measured. */
    options->confirm &= !options->bisect;
    ExitCode code = run_job(job, options, error);
    if (*error)
        job_abandon(job, interrupt_pending() ? NULL : (*error)->message);
    return code;
}

const Command run_command = {
    .name = "run",
    .usage = "[OPTION...]\n[OPTION...] [--build COMMAND] -- COMMAND...",
    .summary = "Measure the baseline and the head, and report what changed",
    .options = MEASURING_OPTIONS
    " base head both-sides dry-run no-cache fail-on seed shard platform save push json markdown html pr comment id author",
    .takes_command = true,
    .run = run,
};
