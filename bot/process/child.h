/* Running children to their end, within their limits. The supervisor must have been started. */
#pragma once

#include "bot/process/supervisor.h"

typedef struct {
    char *failure;    /* NULL after success, else such as "exited with status 2" */
    bool exited;      /* by itself, with whatever status */
    GString *out;     /* standard output, cleaned; empty unless it was to be kept */
    char *tail;       /* the last lines of both streams, cleaned, and with secrets hidden */
    int status;       /* with which it exited */
    FileTrace *trace; /* NULL unless it was watched */
    double wall_ns, cpu_ns, peak_bytes;
    double busy_threads; /* how many wanted a CPU, on average; NAN unless they were counted for long enough */
} ChildResult;

void child_result_clear(ChildResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChildResult, child_result_clear)

/* Runs at most MAX_CHILDREN at the same time, each in a process group of its own. Nothing that they start outlives
 * them. An interrupt ends them early, as a failure. */
void children_run(const ChildSpec *specs, ChildResult *results, unsigned count);
