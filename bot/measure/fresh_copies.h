/* Replacing files with copies of themselves, between rounds.
 *
 * A program's speed depends on which pages of memory cache its file, by over 10% at times, and it keeps those pages for
 * as long as it exists. That luck would favour one side in every round. A new copy is in memory already, so it costs no
 * read from disk, and it works on tmpfs too. */
#pragma once

#include "bot/build/build.h"

enum { FRESH_PROGRAMS_MAX_MIB = 256 }; /* of one build in one round */

typedef struct {
    GPtrArray *paths;
    bool lacks_programs; /* they are over the limit */
} FreshCopies;

/* Chooses among the build's `used_files`, a set of paths: its programs, and then its largest other files, as far as
 * that adds under 2% for this side to a round of `round_s`. With NULL for the set, all of the build's programs. */
FreshCopies fresh_copies_choose(const Build *build, GHashTable *used_files, double round_s);
void fresh_copies_clear(FreshCopies *copies);

/* All copies are made, in this order, before any old file goes, so that no side inherits another's pages. The files
 * keep their content, mode and times. One that cannot be copied stays as it is; returns false if that was a program. */
bool fresh_copies_make(const FreshCopies *const *sides, unsigned count);
