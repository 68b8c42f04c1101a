#include "bot/commands/command.h"

static ExitCode refuse(G_GNUC_UNUSED Options *options, GError **error)
{
    job_error(error, "'calibrate' is not implemented");
    return EXIT_FAILED;
}

const Command calibrate_command = {
    .name = "calibrate", .usage = "", .summary = "Not implemented", .options = "", .run = refuse
};
