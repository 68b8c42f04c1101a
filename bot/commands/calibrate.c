#include "bot/commands/calibration.h"
#include "bot/commands/command.h"
#include "bot/commands/subject.h"
#include "bot/log.h"
#include "bot/measure/build.h"
#include "bot/measure/schedule.h"
#include "bot/process/interrupt.h"

enum { DEFAULT_ROUNDS = 20 };

static bool prepare(Subject *subject, const Options *options, GError **error)
{
    Sources *sources = &subject->sources;
    if (!subject_init(subject, options, error) ||
        !sources_resolve(sources, &(SourceRequest){ .head = options->head, .head_only = true }, error))
        return false;
    git_commit_dup(&sources->base, sources->head);
    sources->base_is_working_tree = sources->head_is_working_tree;
    return subject_configure(subject, options, error) && subject_check_out(subject, error);
}

/* Returns one benchmark's share of the false-alarm rate. */
static double measure(const Subject *subject, const GPtrArray *trials)
{
    /* Each of the two methods gets half of the budget. */
    Schedule schedule = { subject->config->budget_s / 2, subject->config->false_alarm_rate, subject->random,
                          .calibrating = true };
    schedule_run(&schedule, trials);
    double alpha = schedule_alpha(&schedule, trials);
    for (unsigned i = 0; i < trials->len; i++)
        comparison_judge_paired(((Trial *)trials->pdata[i])->comparison, alpha);
    return alpha;
}

static bool ran_well(const Trial *trial)
{
    return trial->runs[SIDE_BASE] && trial->runs[SIDE_HEAD] && trial->report->rows->len > 0;
}

static ExitCode run(Options *options, GError **error)
{
    g_auto(Subject) subject = { 0 };
    if (!prepare(&subject, options, error))
        return EXIT_FAILED;

    const GPtrArray *suites = subject.config->suites;
    g_autofree Calibration *calibrations = g_new0(Calibration, suites->len);
    g_autoptr(GPtrArray) trials = g_ptr_array_new_with_free_func(trial_free);
    for (unsigned i = 0; i < suites->len; i++) {
        Suite *suite = suites->pdata[i];
        calibrations[i] = (Calibration){ .rounds = suite->rounds, .budget_s = subject.config->budget_s / suites->len };
        suite->rounds = options->rounds ? suite->rounds : DEFAULT_ROUNDS;
        Trial *trial =
            trial_new(&subject.site, suite, options->method ? suite->method : METHOD_ALTERNATE, subject.report);
        *(trial->method == METHOD_TOGETHER ? &calibrations[i].together : &calibrations[i].alternate) = trial;
        g_ptr_array_add(trials, trial);
    }
    build_trials(&subject.site, trials);
    double alpha = measure(&subject, trials);

    g_autoptr(Report) together_report = report_new();
    g_autoptr(GPtrArray) together_trials = g_ptr_array_new_with_free_func(trial_free);
    for (unsigned i = 0; i < trials->len && !options->method; i++) {
        const Trial *trial = trials->pdata[i];
        if (!ran_well(trial) || !trial->has_cpu_time || trial_unlike_together(trial))
            continue;
        Trial *together = trial_new(&subject.site, trial->suite, METHOD_TOGETHER, together_report);
        calibrations[i].together = together;
        g_ptr_array_add(together_trials, together);
    }
    measure(&subject, together_trials);

    g_autoptr(GString) out = g_string_new(NULL);
    bool complete = !interrupt_pending();
    for (unsigned i = 0; i < trials->len; i++) {
        const Trial *trial = trials->pdata[i];
        const char *output = trial->details->head.error ? trial->details->head.output : trial->details->base.output;
        if (!ran_well(trial) && output)
            log_info("%s", output);
        complete &= ran_well(trial);
        calibrations[i].alpha = alpha;
        g_string_append(out, i > 0 ? "\n" : "");
        calibration_print(&calibrations[i], out);
    }
    for (unsigned i = 0; i < subject.report->warnings->len; i++)
        log_warning("%s", (const char *)subject.report->warnings->pdata[i]);
    return output_text("-", out->str, error) && complete ? EXIT_DONE : EXIT_FAILED;
}

const Command calibrate_command = {
    .name = "calibrate",
    .usage = "[OPTION...]\n[OPTION...] [--build COMMAND] -- COMMAND...",
    .summary = "Run one commit against itself, to learn its noise and the settings that suit it",
    .options =
        "head dry-run config suite filter env rounds budget threshold false-alarm-rate method cpu build better input-format seed",
    .takes_command = true,
    .run = run,
};
