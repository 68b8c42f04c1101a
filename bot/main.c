#include "bot/commands/command.h"
#include "bot/process/interrupt.h"

int main(int argc, char **argv)
{
    ExitCode code = argc > 0 ? command_dispatch(argv + 1) : EXIT_BAD_INPUT;
    interrupt_reraise();
    return (int)code;
}
