#include "bot/commands/command.h"

static ExitCode refuse(G_GNUC_UNUSED Options *options, GError **error)
{
    job_error(error, "'read' is not implemented");
    return EXIT_FAILED;
}

const Command read_command = {
    .name = "read", .usage = "", .summary = "Not implemented", .options = "", .run = refuse
};
