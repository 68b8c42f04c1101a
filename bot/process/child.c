#include "bot/process/child.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bot/process/capture.h"
#include "bot/process/folders.h"
#include "bot/process/interrupt.h"
#include "bot/process/packet.h"
#include "bot/process/procfs.h"
#include "bot/process/supervisor.h"
#include "report/render/figures.h"

enum { KILL_PATIENCE_S = 5, THREAD_COUNT_INTERVAL_MS = 10, FEWEST_THREAD_COUNTS = 3 };

void child_result_clear(ChildResult *result)
{
    g_free(result->failure);
    g_free(result->tail);
    g_clear_pointer(&result->trace, file_trace_free);
    if (result->out)
        g_string_free(result->out, true);
    *result = (ChildResult){ 0 };
}

typedef struct {
    const ChildSpec *spec;
    ChildResult *result;
    Capture capture;
    pid_t pid;        /* 0 until it has started */
    FileWatch *watch; /* may be NULL */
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
    if (child->result->failure) {
        g_free(failure);
        return;
    }
    child->result->failure = failure;
    child->deadline_s = now_s() + KILL_PATIENCE_S;
    if (child->running && child->pid > 0)
        kill(-child->pid, SIGKILL);
}

static void child_not_started(Child *child, int number)
{
    child->running = false;
    child_fail(child, g_strdup_printf("could not be started: %s", g_strerror(number)));
}

static void child_start(Child *child, unsigned slot)
{
    int fds[STREAM_COUNT];
    child->running = true;
    child->deadline_s = child->spec->timeout_s > 0 ? now_s() + child->spec->timeout_s : INFINITY;
    child->next_count_s = child->spec->count_threads ? now_s() + THREAD_COUNT_INTERVAL_MS / 1e3 : INFINITY;
    if (!capture_start(&child->capture, child->spec->keep_stdout, fds) ||
        !supervisor_request(slot, child->spec, fds[STREAM_OUT], fds[STREAM_ERR]))
        child_not_started(child, errno);
    for (Stream stream = 0; stream < STREAM_COUNT; stream++)
        if (fds[stream] >= 0)
            close(fds[stream]);
}

static double timeval_ns(struct timeval time)
{
    return (double)time.tv_sec * 1e9 + (double)time.tv_usec * 1e3;
}

static void child_ended(Child *child, const ChildEvent *event)
{
    ChildResult *result = child->result;
    child->running = false;
    result->exited = WIFEXITED(event->status) && !result->failure;
    result->status = WEXITSTATUS(event->status);
    result->wall_ns = event->wall_ns;
    result->cpu_ns = timeval_ns(event->usage.ru_utime) + timeval_ns(event->usage.ru_stime);
    result->peak_bytes = (double)event->usage.ru_maxrss * 1024;
    if (WIFSIGNALED(event->status))
        child_fail(child, g_strdup_printf("was killed by a signal (%s)", g_strsignal(WTERMSIG(event->status))));
    else if (WEXITSTATUS(event->status) != 0)
        child_fail(child, g_strdup_printf("exited with status %d", WEXITSTATUS(event->status)));
}

static void receive_event(Child *children, unsigned count)
{
    ChildEvent event;
    int fds[PACKET_MAX_FDS];
    if (!packet_receive(supervisor_socket(), &event, sizeof event, fds)) {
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
    if (event.stage == CHILD_WATCHED) {
        child->result->trace = file_trace_new();
        child->watch = file_watch_new(fds[0], child->result->trace);
    } else if (event.stage == CHILD_STARTED) {
        child->pid = event.pid;
    } else if (event.stage == CHILD_NOT_STARTED) {
        child_not_started(child, event.status);
    } else if (event.pid == child->pid) {
        child_ended(child, &event);
    }
}

static void child_check_output(Child *child)
{
    if (child->capture.exceeded_mib == 0)
        return;
    child->result->exited = false;
    child_fail(child, g_strdup_printf("printed more than the limit of %u MiB", child->capture.exceeded_mib));
}

static void child_count_threads(Child *child)
{
    ThreadCount threads = procfs_count_threads(supervisor_pid());
    /* A watched call sleeps until we answer it, which we do not while we count. */
    struct pollfd call = { file_watch_descriptor(child->watch), POLLIN, 0 };
    bool waits_for_us = poll(&call, 1, 0) > 0 && call.revents & POLLIN;
    child->thread_sum += MAX(threads.runnable, waits_for_us ? 1U : 0U);
    /* On a busy machine the news of its end comes late, and until then it would seem to wait. */
    child->thread_counts += threads.living > 0 || waits_for_us;
    child->next_count_s = now_s() + THREAD_COUNT_INTERVAL_MS / 1e3;
}

/* Stops a child that must not go on. Returns when to look again. */
static double child_supervise(Child *child)
{
    if (child->pid == 0)
        return INFINITY;
    if (now_s() >= child->next_count_s)
        child_count_threads(child);
    child_check_output(child);
    if (interrupt_pending())
        child_fail(child, g_strdup("was interrupted"));
    if (now_s() >= child->deadline_s) {
        /* One that outlasts being killed belongs to another user, and is left behind. */
        child->running = !child->result->failure;
        g_autofree char *timeout = figure_duration(child->spec->timeout_s);
        child_fail(child, g_strdup_printf("timed out after %s", timeout));
    }
    return fmin(child->deadline_s, child->next_count_s);
}

/* Waits for something to happen, and deals with it. False once no child is running. */
static bool attend(Child *children, unsigned count)
{
    struct pollfd watched[2 + MAX_CHILDREN * (STREAM_COUNT + 1)] = {
        { supervisor_socket(), POLLIN, 0 },
        { interrupt_pending() ? -1 : interrupt_fd(), POLLIN, 0 },
    };
    struct pollfd *streams = watched + 2, *calls = streams + (size_t)count * STREAM_COUNT;
    double wake_s = now_s() + 60;
    bool any_running = false;
    for (unsigned i = 0; i < count; i++) {
        if (children[i].running)
            wake_s = fmin(wake_s, child_supervise(&children[i]));
        any_running |= children[i].running;
        calls[i] = (struct pollfd){ file_watch_descriptor(children[i].watch), POLLIN, 0 };
        for (Stream stream = 0; stream < STREAM_COUNT; stream++)
            streams[i * STREAM_COUNT + stream] =
                (struct pollfd){ children[i].result->failure ? -1 : children[i].capture.fds[stream], POLLIN, 0 };
    }
    if (!any_running)
        return false;

    poll(watched, 2 + count * (STREAM_COUNT + 1), (int)ceil(fmax(0, wake_s - now_s()) * 1e3));
    for (unsigned i = 0; i < count * STREAM_COUNT; i++)
        if (streams[i].revents)
            capture_read(&children[i / STREAM_COUNT].capture, i % STREAM_COUNT);
    for (unsigned i = 0; i < count; i++)
        if (calls[i].revents && !(calls[i].revents & POLLIN && file_watch_answer(children[i].watch)))
            g_clear_pointer(&children[i].watch, file_watch_free);
    if (watched[0].revents)
        receive_event(children, count);
    return true;
}

void children_run(const ChildSpec *specs, ChildResult *results, unsigned count)
{
    g_assert(count <= MAX_CHILDREN);
    Child children[MAX_CHILDREN];
    for (unsigned i = 0; i < count; i++) {
        results[i] = (ChildResult){ 0 };
        children[i] = (Child){ .spec = &specs[i], .result = &results[i] };
        child_start(&children[i], i);
    }
    while (attend(children, count))
        continue;
    for (unsigned i = 0; i < count; i++) {
        Child *child = &children[i];
        g_clear_pointer(&child->watch, file_watch_free);
        capture_finish(&child->capture, &results[i].out, &results[i].tail);
        child_check_output(child);
        results[i].busy_threads =
            child->thread_counts >= FEWEST_THREAD_COUNTS ? (double)child->thread_sum / child->thread_counts : NAN;
    }
}
