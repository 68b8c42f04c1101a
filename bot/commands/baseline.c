#include "bot/commands/command.h"

static ExitCode refuse(G_GNUC_UNUSED Options *options, GError **error)
{
    job_error(error, "'baseline' is not implemented");
    return EXIT_FAILED;
}

const Command baseline_command = {
    .name = "baseline", .usage = "", .summary = "Not implemented", .options = "", .run = refuse
};
