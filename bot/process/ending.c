#include "bot/process/ending.h"

#include <signal.h>
#include <stdbool.h>
#include <unistd.h>

#include "bot/process/procfs.h"

/* Returns whether any could be signalled. */
static bool signal_family(pid_t root, const GArray *spared, int number)
{
    g_autoptr(GArray) family = procfs_family(root, spared);
    bool reached = false;
    for (unsigned i = 0; i < family->len; i++)
        reached |= g_array_index(family, pid_t, i) != getpid() && kill(g_array_index(family, pid_t, i), number) == 0;
    return reached;
}

/* Returns whether any is still there after the grace period. */
static bool outlasts(pid_t root, const GArray *spared, int number)
{
    gint64 deadline = g_get_monotonic_time() + (gint64)ENDING_GRACE_S * G_USEC_PER_SEC;
    for (gulong pause_us = 500; signal_family(root, spared, number); pause_us = MIN(2 * pause_us, 20000)) {
        if (g_get_monotonic_time() > deadline)
            return true;
        g_usleep(pause_us);
    }
    return false;
}

void processes_end(pid_t root, const GArray *spared)
{
    if (signal_family(root, spared, SIGTERM) && outlasts(root, spared, 0))
        outlasts(root, spared, SIGKILL);
}
