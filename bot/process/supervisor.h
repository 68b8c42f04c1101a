/* The workshop's helper process, and the messages that go to and from it over a SOCK_SEQPACKET socket. */
#pragma once

#include <sys/resource.h>
#include <sys/types.h>

#include "bot/process/child.h"

typedef enum { LAUNCH_STARTED, LAUNCH_NOT_STARTED, LAUNCH_ENDED } LaunchStage;

typedef struct {
    LaunchStage stage;
    unsigned slot;
    pid_t pid;
    int status; /* from wait4, or the errno that kept it from starting */
    double wall_ns;
    struct rusage usage;
} LaunchEvent;

/* Asks for `process` to be started in `slot`, which is below WORKSHOP_MAX_PROCESSES. Sets errno when it fails. */
bool launcher_request(int socket, unsigned slot, const Process *process, int out_fd, int err_fd);

/* Serves requests until the other end closes, then kills every descendant, removes `folder` and exits. */
G_GNUC_NORETURN void launcher_serve(int socket, const char *folder);
