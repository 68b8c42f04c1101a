/* Go ends a benchmark's name with "-N" for GOMAXPROCS, unless that is 1. A sub-benchmark's own name may end so too, as
 * in "Map/keys-100". Which of the two it is shows in the run's other names. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct GoProcs GoProcs;

GoProcs *go_procs_new(void);
void go_procs_free(GoProcs *procs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GoProcs, go_procs_free)

/* Takes in a result's name as it was printed. `announced` is the last name that -v printed alone, or NULL. */
void go_procs_note(GoProcs *procs, const char *name, const char *announced);

/* Takes in the command that ran the benchmarks, which may be NULL. */
void go_procs_note_command(GoProcs *procs, const char *command);

typedef struct {
    size_t own_length;  /* of the name without the suffix for GOMAXPROCS */
    size_t kept_length; /* of what tells it from the others: with the suffix if the run varies that */
    unsigned varied;    /* GOMAXPROCS, if the run varies it; else 0 */
} GoName;

/* For when all names have been noted. */
GoName go_procs_split(const GoProcs *procs, const char *name);

/* The length of `name` without its "-N", whatever that stands for. */
size_t go_length_before_number(const char *name);
