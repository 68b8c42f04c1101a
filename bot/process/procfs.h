/* What /proc says about other processes. */
#pragma once

#include <glib.h>
#include <sys/types.h>

/* The pid_t of each living process that descends from `root` or is in its process group, and of `root` itself. Those in
 * `spared`, an array of pid_t that may be NULL, are left out with their descendants. */
GArray *procfs_family(pid_t root, const GArray *spared);

typedef struct {
    double cpu_ns;     /* so far, with that of the children that they have waited for */
    double peak_bytes; /* the sum of each one's peak */
} Usage;

/* Of an array of pid_t. */
Usage procfs_usage(const GArray *processes);

typedef struct {
    unsigned living;
    unsigned runnable; /* running, or waiting only for a CPU */
} ThreadCount;

/* The threads of the processes that share the session of `leader`. The leader itself is not counted. */
ThreadCount procfs_count_threads(pid_t leader);
