/* What a project's CMake files say about its benchmarks, as far as that shows without running CMake. */
#pragma once

#include "bot/harness/project.h"

/* The programs that link a library whose name matches `library_pattern`; if some are named like benchmarks, those
 * alone. Never empty: failing all else it holds a guess, and *is_guess is set. */
GPtrArray *cmake_programs_linking(const Project *project, const char *library_pattern, bool *is_guess);

/* " -DNAME=ON" for each option that turns benchmarks on. */
char *cmake_benchmark_options(const Project *project);
