#include "bot/process/keeper_process.h"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bot/process/ending.h"
#include "bot/process/packet.h"
#include "bot/process/spawn.h"

/* Reaps what has ended. Returns whether `awaited` was among it. */
static bool reap(pid_t awaited, int *status)
{
    for (pid_t ended; (ended = waitpid(-1, status, WNOHANG)) > 0;)
        if (ended == awaited)
            return true;
    return false;
}

static bool is_hung_up(int socket, int wait_ms)
{
    return poll(&(struct pollfd){ socket, POLLIN, 0 }, 1, wait_ms) > 0;
}

/* A hang-up on `socket`, which may be -1, cuts it short. */
static KeptOutcome run(ChildSpec spec, const char *command, int socket, int log)
{
    spec.argv = (const char *[]){ "/bin/sh", "-ec", command, NULL };
    pid_t child = 0;
    double start_ns = 0;
    KeptOutcome outcome = { .start_error = spawn_child(&spec, log, log, &child, &start_ns) };
    while (outcome.start_error == 0 && !reap(child, &outcome.status)) {
        outcome.timed_out = now_ns() - start_ns > spec.timeout_s * 1e9;
        if (is_hung_up(socket, 2) || outcome.timed_out) {
            processes_end(child, NULL);
            break;
        }
    }
    return outcome;
}

void keeper_process_serve(const ChildSpec *spec, int socket, int log)
{
    setsid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    KeptOutcome outcome = run(*spec, spec->argv[0], socket, log);
    packet_send(socket, &outcome, sizeof outcome, NULL, 0);
    while (!is_hung_up(socket, 1000))
        reap(0, NULL);
    outcome = run(*spec, spec->argv[1], -1, log);
    packet_send(socket, &outcome, sizeof outcome, NULL, 0);
    processes_end(getpid(), NULL);
    reap(0, NULL);
    _exit(0);
}
