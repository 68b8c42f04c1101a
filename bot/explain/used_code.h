/* What the files that a suite used say about the code that its sides ran. */
#pragma once

#include "bot/build/aligned.h"
#include "bot/build/build.h"
#include "report/compare/measurements.h"

/* Both sides of one suite. All is borrowed. */
typedef struct {
    const Build *builds[SIDE_COUNT];
    GHashTable *used[SIDE_COUNT]; /* sets of real paths; NULL when they are not known */
    const GPtrArray *changed;     /* the paths, from the root, of the sources that differ */
    const char *user_root;        /* the user's own working tree; may be NULL */
} UsedCode;

/* A file because of which the sides may have run the same code, although their sources differ. It is borrowed from the
 * sets. NULL when there is none. */
const char *used_code_find_shared(const UsedCode *code);

/* Machine code that differs between the sides, and so may lie differently. */
typedef struct {
    Compiler compiler; /* COMPILER_NONE when there is none */
    Alignment alignment;
} MovedCode;

MovedCode used_code_find_moved(const UsedCode *code);

/* Whether the head's programs have the same machine code in `other`, another build of its commit. */
bool used_code_is_same_in(const UsedCode *code, const Build *other);
