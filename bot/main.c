#include "bot/commands/command.h"
#include "bot/process/interrupt.h"
#include "bot/process/supervisor.h"

int main(int argc, char **argv)
{
    ExitCode code = argc > 0 ? command_dispatch(argv + 1) : EXIT_BAD_INPUT;
    supervisor_stop();
    interrupt_reraise();
    return (int)code;
}
