/* What a project without benchmarks can have measured. The recipe must have been built. */
#pragma once

#include "bot/discover/search.h"

/* `files` are from the recipe's folder. With none, it adds nothing. */
void stand_in_sizes(Search *search, const Recipe *recipe, const GPtrArray *files);

/* If the command succeeds at once. */
bool stand_in_command_start(Search *search, const Recipe *recipe, const char *command);

/* The same for a program, which is asked for its version or its help. */
bool stand_in_start_up(Search *search, const Recipe *recipe, const char *program);

/* If they pass, and their files can be told from the code, so that both sides can run the same tests. */
void stand_in_tests(Search *search, const Recipe *recipe, const char *command);

/* Builds `what`, and adds all three for the compiled programs and libraries that then lie below `folder`.
 * `listing`, which may be NULL, is a command that prints JSON in which the path of each test program is a string. */
void stand_in_programs(Search *search, const Recipe *recipe, const char *what, const char *folder, const char *listing);
