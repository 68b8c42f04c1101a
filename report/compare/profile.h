/* The call stacks that were sampled from one benchmark, on both sides, in several rounds. */
#pragma once

#include "report/model/report.h"

enum { MOST_PROFILE_ROUNDS = 8 };

typedef struct {
    Function function; /* all but its name is filled in once the sources have been read */
    bool is_own;       /* the project's, and no library's */
    bool is_inlined;   /* somewhere */
    struct {
        char *file;    /* from the root of that side; may be NULL */
        unsigned line; /* some line of it; 0 when it is not known */
        guint64 bytes; /* of its machine code; 0 when that is not known */
    } seen[SIDE_COUNT];
} SampledFunction;

typedef struct {
    GPtrArray *frames; /* SampledFunction, borrowed; the outermost first, and at least one */
    double counts[SIDE_COUNT][MOST_PROFILE_ROUNDS];
} SampledStack;

typedef struct {
    GPtrArray *functions; /* SampledFunction */
    GPtrArray *stacks;    /* SampledStack */
    unsigned rounds;      /* that are whole; samples go to the next */
    double totals[SIDE_COUNT][MOST_PROFILE_ROUNDS];
    GHashTable *by_name, *by_frames; /* private */
} Profile;

Profile *profile_new(void);
void profile_free(Profile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profile, profile_free)

/* The function of that name, which is added when it is new. `scope` tells namesakes apart, and may be NULL. */
SampledFunction *profile_function(Profile *profile, const char *name, const char *scope);

void profile_add(Profile *profile, SideIndex side, SampledFunction *const *frames, unsigned depth, double count);

/* In its whole rounds. */
double profile_samples(const Profile *profile, SideIndex side);
