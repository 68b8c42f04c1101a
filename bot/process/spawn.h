/* Starting one child of the supervisor's, as the leader of a new process group. */
#pragma once

#include <sys/types.h>

#include "bot/process/child.h"

/* Returns an errno. *start_ns is when its own work began, by now_ns. The caller must be a subreaper. */
int spawn_child(const ChildSpec *spec, int out_fd, int err_fd, pid_t *pid, double *start_ns);

double now_ns(void);
