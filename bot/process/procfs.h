/* What /proc says about other processes. */
#pragma once

#include <glib.h>
#include <sys/types.h>

/* The pid_t of each child of `parent`. */
GArray *procfs_children(pid_t parent);

/* How many threads are running, or waiting only for a CPU, in the processes that share the session of `leader`.
 * The leader itself is not counted. */
unsigned procfs_runnable_threads(pid_t leader);
