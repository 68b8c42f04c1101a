#include "bot/error.h"

G_DEFINE_QUARK(benchbot_job_error, job_error)

ExitCode exit_code_of(const GError *error)
{
    return error->domain == INPUT_ERROR || error->domain == G_OPTION_ERROR ? EXIT_BAD_INPUT : EXIT_FAILED;
}
