#include "bot/commands/command.h"

static ExitCode refuse(G_GNUC_UNUSED Options *options, GError **error)
{
    job_error(error, "'history' is not implemented");
    return EXIT_FAILED;
}

const Command history_command = {
    .name = "history", .usage = "", .summary = "Not implemented", .options = "", .run = refuse
};
