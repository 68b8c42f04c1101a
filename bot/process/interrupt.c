#include "bot/process/interrupt.h"

#include <signal.h>
#include <sys/eventfd.h>
#include <time.h>
#include <unistd.h>

/* For reporting and cleaning up. It ends a wait that heeds no interrupt, such as that for a stalled fetch. */
enum { GRACE_S = 15 };

static volatile sig_atomic_t pending_signal;
static int wake_fd = -1;

static void die_of(int number)
{
    signal(number, SIG_DFL);
    raise(number);
}

static void on_signal(int number)
{
    static struct timespec first;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    if (!pending_signal) {
        pending_signal = number;
        first = now;
        eventfd_write(wake_fd, 1);
        alarm(GRACE_S);
        return;
    }
    /* timeout(1) and others send one request twice in quick succession: to the process and to its group. */
    if (number == SIGALRM || (number == SIGINT && now.tv_sec - first.tv_sec > (now.tv_nsec < first.tv_nsec)))
        die_of(pending_signal);
}

void interrupt_catch(void)
{
    if (wake_fd >= 0)
        return;
    wake_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    struct sigaction action = { .sa_handler = on_signal, .sa_flags = SA_RESTART }, hangup;
    sigfillset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGALRM, &action, NULL);
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, NULL);
}

bool interrupt_pending(void)
{
    return pending_signal != 0;
}

int interrupt_fd(void)
{
    return wake_fd;
}

void interrupt_reraise(void)
{
    if (pending_signal)
        die_of(pending_signal);
}
