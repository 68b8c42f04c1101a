#include "bot/commands/command.h"

static ExitCode refuse(G_GNUC_UNUSED Options *options, GError **error)
{
    job_error(error, "'report' is not implemented");
    return EXIT_FAILED;
}

const Command report_command = {
    .name = "report", .usage = "", .summary = "Not implemented", .options = "", .run = refuse
};
