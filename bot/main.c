#include <signal.h>
#include <unistd.h>

#include "bot/commands/command.h"
#include "bot/process/interrupt.h"
#include "bot/process/supervisor.h"
#include "report/util/secrets.h"

static void ignore_signal(G_GNUC_UNUSED int number)
{
}

int main(int argc, char **argv)
{
    secret_register_variables(environ);
    /* A reader that goes away must not end the job. Unlike SIG_IGN, a handler is not passed on to children. */
    signal(SIGPIPE, ignore_signal);
    ExitCode code = argc > 0 ? command_dispatch(argv + 1) : EXIT_BAD_INPUT;
    supervisor_stop();
    interrupt_reraise();
    return (int)code;
}
