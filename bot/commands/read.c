#include "bot/commands/command.h"
#include "bot/log.h"

static bool print_results(const Options *options, GError **error)
{
    if (!options->arguments[0])
        return input_error(error, "name the file to read, or '-' for standard input");
    g_auto(FileSettings) settings = { 0 };
    if (!options_load_file_settings(options, &settings, error))
        return false;
    g_autoptr(ResultSet) results = file_settings_read(&settings, options->arguments[0], error);
    if (!results)
        return false;
    policy_apply(&settings.policy, results);
    log_warnings(results->warnings);
    g_autofree char *json = format_write_json(results);
    return output_json("-", json, error);
}

static ExitCode run(Options *options, GError **error)
{
    return print_results(options, error) ? EXIT_DONE : EXIT_BAD_INPUT;
}

const Command read_command = {
    .name = "read",
    .usage = "[OPTION...] FILE",
    .summary = "Print what benchbot understands of a result file, as JSON",
    .options = "config suite input-format better",
    .max_arguments = 1,
    .run = run,
};
