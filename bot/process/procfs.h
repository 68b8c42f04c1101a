/* What /proc says about other processes. */
#pragma once

#include <glib.h>
#include <sys/types.h>

/* The pid_t of each child of `parent`. */
GArray *procfs_children(pid_t parent);

typedef struct {
    unsigned living;
    unsigned runnable; /* running, or waiting only for a CPU */
} ThreadCount;

/* The threads of the processes that share the session of `leader`. The leader itself is not counted. */
ThreadCount procfs_count_threads(pid_t leader);
