/* Making an unknown build align every function, so that a change in one does not shift the others. It reaches C, C++
 * and Fortran compilers that are found on PATH, cargo, and Go from 1.25 on.
 *
 * Aligning to cache lines removes most of the effect at little cost, so that is what users are told to do. These builds
 * align to pages where they can, which also keeps each function in its sets of the processor's caches. */
#pragma once

typedef enum { ALIGNED_NOT, ALIGNED_TO_LINES, ALIGNED_TO_PAGES } Alignment;
typedef enum { COMPILER_NONE, COMPILER_C, COMPILER_RUST, COMPILER_GO } Compiler;

/* Takes `env`, and returns it with stand-ins for the compilers, which it writes to `folder`. */
char **aligned_environment(char **env, const char *folder);

/* That of most functions of the program. Without symbols it is ALIGNED_NOT. */
Alignment program_alignment(const char *path);

/* The static flag for the next stricter alignment; NULL when there is none. */
const char *alignment_next_flag(Alignment alignment, Compiler compiler);
