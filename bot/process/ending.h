/* Stopping processes, with time for them to clean up. */
#pragma once

#include <glib.h>
#include <sys/types.h>

enum { ENDING_GRACE_S = 2 };

/* Sends SIGTERM once to each of procfs_family but the caller, and SIGKILL to what is left after the grace period. It
 * reaps none, and leaves those of other users. */
void processes_end(pid_t root, const GArray *spared);
