/* What the harnesses for Node.js have in common. */
#pragma once

#include "bot/harness/project.h"

/* The static command that installs the dependencies of the package in `folder`. */
const char *node_install_command(const Project *project, const char *folder);

/* vitest runs its benchmarks with Tinybench, so the two suites take their length alike: as BENCH_MS. */
char *tinybench_spell_length(double each_s);
#define TINYBENCH_PROFILING                                                                                            \
    {                                                                                                                  \
        RUNTIME_NODE, "/tinybench/", .longer = { { "(?<=BENCH_MS=)\\d?\\d\\b", "400" } }                               \
    }
