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
    bool count_threads; /* costs CPU time, and counts those of every process that is running */
} Process;

typedef struct {
    char *failure; /* NULL after success, else such as "exited with status 2" */
    bool exited;   /* by itself, with whatever status */
    GString *out;  /* standard output, cleaned; empty unless it was to be kept */
    char *tail;    /* the last lines of both streams, cleaned, and with secrets hidden */
    double wall_ns, cpu_ns, peak_bytes;
    double busy_threads; /* how many wanted a CPU, on average; NAN unless they were counted for long enough */
} Outcome;

void outcome_clear(Outcome *outcome);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outcome, outcome_clear)

enum {
    WORKSHOP_MAX_PROCESSES = 2,
    WORKSHOP_MAX_OUTPUT_MIB = 1024, /* of what is not kept */
};

/* Runs the processes at the same time, each in a process group of its own. Nothing that they start outlives them.
 * An interrupt ends them early, as a failure. */
void workshop_run(Workshop *workshop, const Process *processes, Outcome *outcomes, unsigned count);
