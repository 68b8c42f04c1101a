#include "bot/ci/comment_text.h"
#include "bot/ci/job.h"
#include "bot/commands/command.h"
#include "bot/commands/deliver.h"
#include "bot/commands/run_store.h"
#include "bot/log.h"
#include "bot/measure/build.h"
#include "bot/measure/schedule.h"
#include "bot/process/interrupt.h"
#include "bot/secrets.h"
#include "bot/shell.h"
#include "report/compare/summarise.h"

/* The options that change what is measured or how it is judged. */
#define MEASURING_OPTIONS                                                                                              \
    "no-merge-base config suite filter env rounds budget threshold false-alarm-rate method cpu build better group-by " \
    "input-format baseline store"

/* *merge_base is set even when the baseline is a stored one, and not among the sources; then it is the caller's. */
static bool find_sources(Job *job, Subject *subject, const Options *options, git_commit **merge_base, GError **error)
{
    Sources *sources = &subject->sources;
    SourceRequest request = { options->base, options->head, options->no_merge_base, .head_only = false };
    bool head_only = !options->base && !options->both_sides && (options->save || options->baselines);
    if (head_only && options->baselines && job_find_sources(job, subject->workshop, &request, sources, NULL)) {
        *merge_base = g_steal_pointer(&sources->base);
        return true;
    }
    /* A stored baseline can do without a merge base: the head's own ancestors are looked for instead. */
    sources_clear(sources);
    request.head_only = head_only;
    return job_find_sources(job, subject->workshop, &request, sources, error);
}

static char *reproduce_line(const Subject *subject, const Options *options)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "benchbot", "run", "--dry-run", NULL);
    if (subject->sources.base)
        g_strv_builder_add_many(builder, "--base", subject->report->base.commit, NULL);
    if (!subject->checkouts.head_is_dirty)
        g_strv_builder_add_many(builder, "--head", subject->report->head.commit, NULL);
    options_spell(options, MEASURING_OPTIONS, builder);
    if (options->command) {
        g_strv_builder_add(builder, "--");
        g_strv_builder_addv(builder, (const char **)options->command);
    }
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_autofree char *line = shell_join(words);
    return secret_redact(line);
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

static ExitCode measure_and_report(Job *job, Subject *subject, const RunStore *stored, const Options *options)
{
    const Config *config = subject->config;
    Report *report = subject->report;
    if (subject->sources.base && !subject->checkouts.head_is_dirty &&
        g_str_equal(report->base.commit, report->head.commit))
        report_note(report, "The baseline and the head are the same commit.");

    g_autoptr(GPtrArray) trials = g_ptr_array_new_with_free_func(trial_free);
    for (unsigned i = 0; i < config->suites->len; i++) {
        const Suite *suite = config->suites->pdata[i];
        g_ptr_array_add(trials, trial_new(&subject->site, suite, suite->method, report));
    }
    Schedule schedule = { config->budget_s, config->false_alarm_rate / MAX(1, report->shard_count), subject->random,
                          .calibrating = false };
    build_trials(&subject->site, trials);
    schedule_run(&schedule, trials);
    report->cancelled = interrupt_pending();

    GError *failure = NULL;
    run_store_judge(stored, subject, trials, schedule_alpha(&schedule, trials), &failure);
    bool failed = log_failure(&failure);
    report_summarise(report);
    job_describe(job, report);
    report->reproduce = reproduce_line(subject, options);

    g_autofree char *comment = options->markdown ? comment_text(report, options->id) : NULL;
    deliver_report(report, comment, options, &failure);
    failed |= log_failure(&failure);
    run_store_save(stored, subject, trials, &failure);
    failed |= log_failure(&failure);
    ExitCode code = failed ? EXIT_FAILED : deliver_exit_code(report, config->fail_on);
    job_publish(job, report, config->comment, code, &failure);
    return log_failure(&failure) ? EXIT_FAILED : code;
}

static bool run_job(Job *job, const Options *options, ExitCode *code, GError **error)
{
    g_auto(Subject) subject = { 0 };
    g_autoptr(git_commit) merge_base = NULL;
    if (!deliver_check(options, error) || !subject_init(&subject, options, error) ||
        !find_sources(job, &subject, options, &merge_base, error) || !subject_configure(&subject, options, error))
        return false;

    const git_commit *stored_commit = merge_base ? merge_base : subject.sources.base;
    g_auto(RunStore) stored = { 0 };
    if (!run_store_open(&stored, options, &subject, stored_commit ? stored_commit : subject.sources.head, error))
        return false;
    job_announce(job, subject.config->comment);
    if (!subject_check_out(&subject, error))
        return false;
    *code = measure_and_report(job, &subject, &stored, options);
    return true;
}

static ExitCode run(Options *options, GError **error)
{
    g_autoptr(Job) job = job_new(options, error);
    ExitCode code = job ? EXIT_DONE : EXIT_FAILED;
    if (job && !job_is_idle(job) && !run_job(job, options, &code, error))
        job_abandon(job, interrupt_pending() ? NULL : (*error)->message);
    return code;
}

const Command run_command = {
    .name = "run",
    .usage = "[OPTION...]\n[OPTION...] [--build COMMAND] -- COMMAND...",
    .summary = "Measure the baseline and the head, and report what changed",
    .options = MEASURING_OPTIONS
    " base head both-sides dry-run fail-on seed shard platform save push json markdown pr comment id author",
    .takes_command = true,
    .run = run,
};
