#include "bot/commands/command.h"

int main(int argc, char **argv)
{
    if (argc < 1)
        return EXIT_BAD_INPUT;
    return (int)command_dispatch(argv + 1);
}
