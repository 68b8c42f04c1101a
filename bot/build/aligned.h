/* Making an unknown build align every function to 64 bytes, so that a change in one does not shift the others within
 * their cache lines. It reaches C, C++ and Fortran compilers that are found on PATH, cargo, and Go from 1.25 on. */
#pragma once

#include "bot/config/config.h"

#define ALIGN_FLAG_C "-falign-functions=64"
#define ALIGN_FLAG_RUST "-C llvm-args=-align-all-functions=6"
#define ALIGN_FLAG_GO "-ldflags=-funcalign=64"

/* Takes `env`, and returns it with stand-ins for the compilers, which it writes to the temporary folder. */
char **aligned_environment(char **env);

/* Whether the suite's commands or variables name such a flag already. */
bool suite_is_aligned(const Config *config, const Suite *suite);
