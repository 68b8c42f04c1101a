#include "bot/commands/command.h"
#include "bot/commands/deliver.h"
#include "bot/run/compare_results.h"

static ExitCode run(Options *options, GError **error)
{
    g_auto(FileSettings) settings = { 0 };
    if (!deliver_check(options, error) || !options_load_file_settings(options, &settings, error))
        return EXIT_FAILED;
    ResultsRequest request = { options->arguments, &settings, options->suites ? options->suites[0] : NULL,
                               options->platform, options_for_store(options, false) };
    g_autoptr(Report) report = compare_results(&request, error);
    if (!report || !deliver_report(report, NULL, options, error))
        return EXIT_FAILED;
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
