#include "bot/process/child.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bot/error.h"
#include "bot/process/capture.h"
#include "bot/process/folders.h"
#include "bot/process/interrupt.h"
#include "bot/process/procfs.h"
#include "bot/process/supervisor.h"
#include "report/render/figures.h"

enum { KILL_PATIENCE_S = 5, THREAD_COUNT_INTERVAL_MS = 10, FEWEST_THREAD_COUNTS = 3 };

struct Workshop {
    char *folder;
    pid_t launcher;
    int socket;
};

Workshop *workshop_new(GError **error)
{
    g_autofree char *folder = g_dir_make_tmp("benchbot-XXXXXX", error);
    if (!folder) {
        g_prefix_error(error, "cannot make a scratch folder (set TMPDIR to choose where): ");
        return NULL;
    }
    g_autoptr(Workshop) workshop = g_new(Workshop, 1);
    *workshop = (Workshop){ .folder = realpath(folder, NULL), .socket = -1 };
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets) != 0 || (workshop->launcher = fork()) < 0) {
        job_error(error, "cannot start a helper process: %s", g_strerror(errno));
        return NULL;
    }
    if (workshop->launcher == 0) {
        close(sockets[0]);
        launcher_serve(sockets[1], workshop->folder);
    }
    close(sockets[1]);
    workshop->socket = sockets[0];
    return g_steal_pointer(&workshop);
}

void workshop_free(Workshop *workshop)
{
    if (workshop->launcher > 0) {
        close(workshop->socket);
        waitpid(workshop->launcher, NULL, 0);
    }
    /* The launcher has done this, unless something killed it. */
    folder_remove(workshop->folder);
    free(workshop->folder);
    g_free(workshop);
}

const char *workshop_folder(const Workshop *workshop)
{
    return workshop->folder;
}

void outcome_clear(Outcome *outcome)
{
    g_free(outcome->failure);
    g_free(outcome->tail);
    if (outcome->out)
        g_string_free(outcome->out, true);
    *outcome = (Outcome){ 0 };
}

typedef struct {
    const Process *process;
    Outcome *outcome;
    Capture capture;
    pid_t pid; /* 0 until it has started */
    bool running;
    double deadline_s;
    double next_count_s;
    unsigned thread_counts, thread_sum;
} Child;

static double now_s(void)
{
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

/* Takes `failure`. The first reason is the true one: the others follow from it. */
static void child_fail(Child *child, char *failure)
{
    if (child->outcome->failure) {
        g_free(failure);
        return;
    }
    child->outcome->failure = failure;
    child->deadline_s = now_s() + KILL_PATIENCE_S;
    if (child->running && child->pid > 0)
        kill(-child->pid, SIGKILL);
}

static void child_not_started(Child *child, int number)
{
    child->running = false;
    child_fail(child, g_strdup_printf("could not be started: %s", g_strerror(number)));
}

static void child_start(Child *child, const Workshop *workshop, unsigned slot)
{
    int fds[STREAM_COUNT];
    child->running = true;
    child->deadline_s = child->process->timeout_s > 0 ? now_s() + child->process->timeout_s : INFINITY;
    child->next_count_s = child->process->count_threads ? now_s() + THREAD_COUNT_INTERVAL_MS / 1e3 : INFINITY;
    if (!capture_start(&child->capture, child->process->keep_stdout, fds) ||
        !launcher_request(workshop->socket, slot, child->process, fds[STREAM_OUT], fds[STREAM_ERR]))
        child_not_started(child, errno);
    for (Stream stream = 0; stream < STREAM_COUNT; stream++)
        if (fds[stream] >= 0)
            close(fds[stream]);
}

static double timeval_ns(struct timeval time)
{
    return (double)time.tv_sec * 1e9 + (double)time.tv_usec * 1e3;
}

static void child_ended(Child *child, const LaunchEvent *event)
{
    Outcome *outcome = child->outcome;
    child->running = false;
    outcome->exited = WIFEXITED(event->status) && !outcome->failure;
    outcome->wall_ns = event->wall_ns;
    outcome->cpu_ns = timeval_ns(event->usage.ru_utime) + timeval_ns(event->usage.ru_stime);
    outcome->peak_bytes = (double)event->usage.ru_maxrss * 1024;
    if (WIFSIGNALED(event->status))
        child_fail(child, g_strdup_printf("was killed by a signal (%s)", g_strsignal(WTERMSIG(event->status))));
    else if (WEXITSTATUS(event->status) != 0)
        child_fail(child, g_strdup_printf("exited with status %d", WEXITSTATUS(event->status)));
}

static void receive_event(const Workshop *workshop, Child *children, unsigned count)
{
    LaunchEvent event;
    if (recv(workshop->socket, &event, sizeof event, 0) != sizeof event) {
        for (unsigned i = 0; i < count; i++) {
            if (children[i].running)
                child_fail(&children[i], g_strdup("was stopped, because benchbot's helper process was killed"));
            children[i].running = false;
        }
        return;
    }
    if (event.slot >= count)
        return;
    Child *child = &children[event.slot];
    if (event.stage == LAUNCH_STARTED)
        child->pid = event.pid;
    else if (event.stage == LAUNCH_NOT_STARTED)
        child_not_started(child, event.status);
    else if (event.pid == child->pid)
        child_ended(child, &event);
}

static void child_check_output(Child *child)
{
    if (child->capture.exceeded_mib == 0)
        return;
    child->outcome->exited = false;
    child_fail(child, g_strdup_printf("printed more than the limit of %u MiB", child->capture.exceeded_mib));
}

/* Stops a child that must not go on. Returns when to look again. */
static double child_supervise(Child *child, const Workshop *workshop)
{
    if (child->pid == 0)
        return INFINITY;
    if (now_s() >= child->next_count_s) {
        child->thread_sum += procfs_runnable_threads(workshop->launcher);
        child->thread_counts++;
        child->next_count_s = now_s() + THREAD_COUNT_INTERVAL_MS / 1e3;
    }
    child_check_output(child);
    if (interrupt_pending())
        child_fail(child, g_strdup("was interrupted"));
    if (now_s() >= child->deadline_s) {
        /* One that outlasts being killed belongs to another user, and is left behind. */
        child->running = !child->outcome->failure;
        g_autofree char *timeout = figure_duration(child->process->timeout_s);
        child_fail(child, g_strdup_printf("timed out after %s", timeout));
    }
    return fmin(child->deadline_s, child->next_count_s);
}

/* Waits for something to happen, and deals with it. False once no child is running. */
static bool attend(const Workshop *workshop, Child *children, unsigned count)
{
    struct pollfd watched[2 + WORKSHOP_MAX_PROCESSES * STREAM_COUNT] = {
        { workshop->socket, POLLIN, 0 },
        { interrupt_pending() ? -1 : interrupt_fd(), POLLIN, 0 },
    };
    struct pollfd *streams = watched + 2;
    double wake_s = now_s() + 60;
    bool any_running = false;
    for (unsigned i = 0; i < count; i++) {
        if (children[i].running)
            wake_s = fmin(wake_s, child_supervise(&children[i], workshop));
        any_running |= children[i].running;
        for (Stream stream = 0; stream < STREAM_COUNT; stream++)
            streams[i * STREAM_COUNT + stream] =
                (struct pollfd){ children[i].outcome->failure ? -1 : children[i].capture.fds[stream], POLLIN, 0 };
    }
    if (!any_running)
        return false;

    poll(watched, 2 + count * STREAM_COUNT, (int)ceil(fmax(0, wake_s - now_s()) * 1e3));
    for (unsigned i = 0; i < count * STREAM_COUNT; i++)
        if (streams[i].revents)
            capture_read(&children[i / STREAM_COUNT].capture, i % STREAM_COUNT);
    if (watched[0].revents)
        receive_event(workshop, children, count);
    return true;
}

void workshop_run(Workshop *workshop, const Process *processes, Outcome *outcomes, unsigned count)
{
    g_assert(count <= WORKSHOP_MAX_PROCESSES);
    Child children[WORKSHOP_MAX_PROCESSES];
    for (unsigned i = 0; i < count; i++) {
        outcomes[i] = (Outcome){ 0 };
        children[i] = (Child){ .process = &processes[i], .outcome = &outcomes[i] };
        child_start(&children[i], workshop, i);
    }
    while (attend(workshop, children, count))
        continue;
    for (unsigned i = 0; i < count; i++) {
        Child *child = &children[i];
        capture_finish(&child->capture, &outcomes[i].out, &outcomes[i].tail);
        child_check_output(child);
        outcomes[i].busy_threads =
            child->thread_counts >= FEWEST_THREAD_COUNTS ? (double)child->thread_sum / child->thread_counts : NAN;
    }
}
