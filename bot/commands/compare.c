#include "bot/commands/command.h"

static ExitCode refuse(G_GNUC_UNUSED Options *options, GError **error)
{
    job_error(error, "'compare' is not implemented");
    return EXIT_FAILED;
}

const Command compare_command = {
    .name = "compare", .usage = "", .summary = "Not implemented", .options = "", .run = refuse
};
