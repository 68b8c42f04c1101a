#include "bot/commands/command.h"
#include "bot/commands/deliver.h"
#include "bot/commands/files.h"
#include "report/compare/comparison.h"
#include "report/compare/summarise.h"

static ExitCode run(Options *options, GError **error)
{
    unsigned count = g_strv_length(options->arguments);
    if (count != 2) {
        input_error(error, "name the baseline's results and the head's, like 'benchbot compare old.json new.json'");
        return EXIT_BAD_INPUT;
    }
    g_auto(FileSettings) settings = { 0 };
    if (!deliver_check(options, error) || !file_settings_load(&settings, options, error))
        return EXIT_BAD_INPUT;
    g_autoptr(ResultSet) base = file_settings_read(&settings, options->arguments[0], error);
    g_autoptr(ResultSet) head = base ? file_settings_read(&settings, options->arguments[1], error) : NULL;
    if (!head)
        return EXIT_BAD_INPUT;

    g_autoptr(Report) report = report_new();
    report->base.label = g_filename_display_name(options->arguments[0]);
    report->head.label = g_filename_display_name(options->arguments[1]);
    report->false_alarm_rate = settings.config->false_alarm_rate;
    Policy policy = config_policy(settings.config, settings.suite);
    g_autoptr(Comparison) comparison = comparison_new(report, settings.suite->name, &policy);
    comparison_set_base(comparison, base);
    comparison_set_head(comparison, head);
    comparison_judge_samples(comparison, report->false_alarm_rate / MAX(1, comparison_test_count(comparison)));
    report_summarise(report);
    deliver_report(report, NULL, options, error);
    return deliver_exit_code(report, settings.config->fail_on);
}

const Command compare_command = {
    .name = "compare",
    .usage = "[OPTION...] [OLDER...] BASE HEAD",
    .summary = "Compare result files, or stored baselines named as @NAME",
    .options =
        "config suite filter threshold false-alarm-rate better group-by fail-on input-format platform store json markdown",
    .max_arguments = G_MAXUINT,
    .run = run,
};
