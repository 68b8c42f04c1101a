/* A scratch folder and the child processes that work in it.
 *
 * Children are started by a small helper process, for two reasons: a child's peak memory includes that of its parent,
 * and the helper outlives us. However we end, it kills what is left of the children and removes the folder. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Workshop Workshop;

/* To be called early, while this process is small and has no threads. */
Workshop *workshop_new(GError **error);

/* Returns once the children and the folder are gone. */
void workshop_free(Workshop *workshop);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workshop, workshop_free)

/* Absolute. */
const char *workshop_folder(const Workshop *workshop);

typedef struct {
    const char *const *argv; /* the program is looked up in our PATH */
    const char *directory;
    char **env;
    double timeout_s; /* 0: none */
    bool pinned;      /* to `cpu` */
    unsigned cpu;
    bool keep_stdout;
} Process;

typedef struct {
    char *failure; /* NULL after success, else such as "exited with status 2" */
    GString *out;  /* standard output, cleaned; empty unless it was to be kept */
    char *tail;    /* the last lines of both streams, cleaned, and with secrets hidden */
    double wall_ns, cpu_ns, peak_bytes;
} Outcome;

void outcome_clear(Outcome *outcome);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outcome, outcome_clear)

enum { WORKSHOP_MAX_PROCESSES = 2 };

/* Runs the processes at the same time, each in a process group of its own that is killed when it ends. An interrupt
 * ends them early, as a failure. */
void workshop_run(Workshop *workshop, const Process *processes, Outcome *outcomes, unsigned count);
