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

/* A child that runs beside others, and takes the place of one of them. There is at most one. */
typedef struct Child Background;

/* Runs at most MAX_CHILDREN at the same time, each in a process group of its own. Nothing that they start outlives
 * them. An interrupt ends them early, as a failure, and so does the end of `beside`, which may be NULL. */
void children_run(const ChildSpec *specs, ChildResult *results, unsigned count, Background *beside);

/* `spec` and `result` must outlive it. */
Background *background_start(const ChildSpec *spec, ChildResult *result);

/* Attends to it for that long. Returns its process id; 0 once it has ended. */
pid_t background_wait(Background *background, double seconds);

/* Completes its result, which has a failure unless this is what ended it, and frees it. */
void background_stop(Background *background);

/* For ChildResult.failure. The first takes a status from waitpid, and gives NULL for success. */
char *child_describe_status(int status);
char *child_describe_timeout(double timeout_s);
char *child_describe_no_start(int number);
