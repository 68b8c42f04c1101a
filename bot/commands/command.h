/* The table of commands. Each is described in its own file. */
#pragma once

#include "bot/commands/options.h"
#include "bot/error.h"

typedef struct {
    const char *name;
    const char *usage; /* what follows the name; a line for each form */
    const char *summary;
    const char *options; /* space-separated names from option_specs */
    unsigned max_arguments;
    bool takes_command; /* after "--" */

    /* When it sets `error`, that is printed and decides the exit code. */
    ExitCode (*run)(Options *options, GError **error);
} Command;

extern const Command run_command, compare_command, read_command, report_command, gate_command, calibrate_command,
    bisect_command, baseline_command, history_command, init_command;

/* NULL-terminated. */
extern const Command *const commands[];

/* Does what the words after the program's name ask for, and prints any error. */
ExitCode command_dispatch(char **words);
