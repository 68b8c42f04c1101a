/* The process behind a Keeper, which the supervisor forks. */
#pragma once

#include "bot/process/supervisor.h"

/* What it sends after each of its two commands. */
typedef struct {
    int start_error; /* an errno, or 0 */
    bool timed_out;
    int status; /* from waitpid */
} KeptOutcome;

/* The two elements of the spec's `argv` are shell commands, whose output goes to `log`. It runs the first at once, and
 * the second when the other end of `socket` stops writing. Then it ends all that they started. */
G_GNUC_NORETURN void keeper_process_serve(const ChildSpec *spec, int socket, int log);
