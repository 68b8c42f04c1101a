#include "bot/commands/command.h"

static ExitCode refuse(G_GNUC_UNUSED Options *options, GError **error)
{
    job_error(error, "'gate' is not implemented");
    return EXIT_FAILED;
}

const Command gate_command = {
    .name = "gate", .usage = "", .summary = "Not implemented", .options = "", .run = refuse
};
