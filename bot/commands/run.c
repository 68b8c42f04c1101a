#include "bot/commands/command.h"

static ExitCode refuse(G_GNUC_UNUSED Options *options, GError **error)
{
    job_error(error, "'run' is not implemented");
    return EXIT_FAILED;
}

const Command run_command = { .name = "run", .usage = "", .summary = "Not implemented", .options = "", .run = refuse };
