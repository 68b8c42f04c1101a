/* Reading what a sampler wrote of one launch into a profile. It is untrusted. */
#pragma once

#include "bot/explain/symbols.h"
#include "report/compare/profile.h"

/* All is borrowed. */
typedef struct {
    Profile *profile;
    SideIndex side;
    const char *root;         /* of that side's checkout */
    const GPtrArray *changed; /* paths from the root, by which an installed copy of a source is known */
    const char *timing_frame; /* see Harness; may be NULL */
} StackReading;

/* Lines of "outer;inner COUNT". A frame may end in " (FILE:LINE)". Other lines are ignored. */
void stacks_read_folded(const StackReading *reading, const char *text);

/* The output of `perf script -F time,ip,sym,symoff,dso`. `names` keeps demangled names from call to call. Returns the
 * samples for each second in which the benchmark ran; 0 when they are too few to tell. */
double stacks_read_perf(const StackReading *reading, const char *text, Symbols *symbols, GHashTable *names);
