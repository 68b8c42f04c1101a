/* Learning what a program is by running it. */
#pragma once

#include "bot/discover/search.h"

/* Whether a target, program or script of that name may be a benchmark. */
bool is_benchmark_name(const char *name);

/* Runs `command`, whose recipe has been built, and adds a suite that reads what it prints: as a harness's format, as a
 * table, or not at all. When it does not run, or timing it would show nothing, it is noted as left out. */
bool probe_command(Search *search, const Recipe *recipe, const char *name, const char *command);

/* The same for a program that may be Google Benchmark's, which can be told what to run and for how long. */
bool probe_program(Search *search, const Recipe *recipe, const char *name, const char *program);

/* As the value of a suite's key. */
char *yaml_scalar(const char *text);

extern const SuiteKind gbench_kind;
