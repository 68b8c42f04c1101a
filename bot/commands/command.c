#include "bot/commands/command.h"

#include <string.h>

#include "bot/log.h"
#include "report/util/text.h"

const Command *const commands[] = {
    &run_command,    &compare_command,  &read_command,    &report_command, &gate_command, &calibrate_command,
    &bisect_command, &baseline_command, &history_command, &init_command,   NULL,
};

static const Command *find_command(const char *name, GError **error)
{
    const char *names[G_N_ELEMENTS(commands)] = { NULL };
    for (size_t i = 0; commands[i]; i++) {
        if (strcmp(commands[i]->name, name) == 0)
            return commands[i];
        names[i] = commands[i]->name;
    }
    g_autofree char *suggestion = text_suggestion(name, names);
    input_error(error, "unknown command '%s'; %s", name, suggestion);
    return NULL;
}

static char *overview(void)
{
    GString *help = g_string_new("usage: benchbot COMMAND [OPTION...]\n\nDid this change make anything slower?\n\n");
    for (const Command *const *command = commands; *command; command++)
        g_string_append_printf(help, "  %-11s %s\n", (*command)->name, (*command)->summary);
    g_string_append(help, "\n'benchbot COMMAND --help' lists a command's options.\n");
    return g_string_free(help, false);
}

static char *command_help(const Command *command)
{
    GString *help = g_string_new(NULL);
    g_auto(GStrv) forms = g_strsplit(command->usage, "\n", -1);
    for (char **form = forms; *form; form++)
        g_string_append_printf(help, "%s benchbot %s %s\n", form == forms ? "usage:" : "   or:", command->name, *form);
    g_autofree char *options = options_help(command->options);
    g_string_append_printf(help, "\n%s\n%s%s", command->summary, *options ? "\n" : "", options);
    return g_string_free(help, false);
}

static bool is_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static bool asks_for_help(char **words)
{
    for (; *words && strcmp(*words, "--") != 0; words++)
        if (is_help(*words))
            return true;
    return false;
}

static ExitCode print_owned(char *text, GError **error)
{
    output_text("-", text, error);
    g_free(text);
    return EXIT_DONE;
}

static bool check_arguments(const Command *command, const Options *options, GError **error)
{
    const char *extra = NULL;
    if (g_strv_length(options->arguments) > command->max_arguments)
        extra = options->arguments[command->max_arguments];
    else if (options->command && !command->takes_command)
        extra = "--";
    return !extra || input_error(error, "unexpected argument '%s'; see 'benchbot %s --help'", extra, command->name);
}

static ExitCode dispatch(char **words, GError **error)
{
    if (!words[0]) {
        g_autofree char *help = overview();
        log_info("%s", g_strchomp(help));
        return EXIT_BAD_INPUT;
    }
    if (strcmp(words[0], "--version") == 0)
        return print_owned(g_strdup("benchbot " BENCHBOT_VERSION "\n"), error);
    bool help_first = is_help(words[0]) || strcmp(words[0], "help") == 0;
    if (help_first && !words[1])
        return print_owned(overview(), error);

    const Command *command = find_command(words[help_first], error);
    if (!command)
        return EXIT_BAD_INPUT;
    if (help_first || asks_for_help(words + 1))
        return print_owned(command_help(command), error);

    g_auto(Options) options = { 0 };
    if (!options_parse(&options, command->options, words + 1, error) || !check_arguments(command, &options, error))
        return EXIT_BAD_INPUT;
    return command->run(&options, error);
}

ExitCode command_dispatch(char **words)
{
    g_autoptr(GError) error = NULL;
    ExitCode code = dispatch(words, &error);
    if (!error)
        return code;
    log_error("%s", error->message);
    return exit_code_of(error);
}
