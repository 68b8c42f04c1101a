#include "bot/commands/command.h"

static ExitCode refuse(G_GNUC_UNUSED Options *options, GError **error)
{
    job_error(error, "'init' is not implemented");
    return EXIT_FAILED;
}

const Command init_command = {
    .name = "init", .usage = "", .summary = "Not implemented", .options = "", .run = refuse
};
