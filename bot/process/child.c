#include "bot/process/child.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bot/process/capture.h"
#include "bot/process/ending.h"
#include "bot/process/folders.h"
#include "bot/process/interrupt.h"
#include "bot/process/packet.h"
#include "bot/process/procfs.h"
#include "bot/process/supervisor.h"
#include "report/render/figures.h"

enum { KILL_PATIENCE_S = 3 * ENDING_GRACE_S, THREAD_COUNT_INTERVAL_MS = 10, FEWEST_THREAD_COUNTS = 3 };

void child_result_clear(ChildResult *result)
{
    g_free(result->failure);
    g_free(result->tail);
    g_clear_pointer(&result->trace, file_trace_free);
    if (result->out)
        g_string_free(result->out, true);
    *result = (ChildResult){ 0 };
}

char *child_describe_status(int status)
{
    if (WIFSIGNALED(status))
        return g_strdup_printf("was killed by a signal (%s)", g_strsignal(WTERMSIG(status)));
    return WEXITSTATUS(status) != 0 ? g_strdup_printf("exited with status %d", WEXITSTATUS(status)) : NULL;
}

char *child_describe_timeout(double timeout_s)
{
    g_autofree char *timeout = figure_duration(timeout_s);
    return g_strdup_printf("timed out after %s", timeout);
}

char *child_describe_no_start(int number)
{
    return g_strdup_printf("could not be started: %s", g_strerror(number));
}

typedef struct Child {
    unsigned slot;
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

/* Takes `failure`, which may be NULL. The first reason is the true one: the others follow from it. */
static void child_fail(Child *child, char *failure)
{
    if (child->result->failure || !failure) {
        g_free(failure);
        return;
    }
    child->result->failure = failure;
    child->deadline_s = now_s() + KILL_PATIENCE_S;
    if (child->running)
        supervisor_request_stop(child->slot);
}

static void child_not_started(Child *child, int number)
{
    child->running = false;
    child_fail(child, child_describe_no_start(number));
}

static void child_start(Child *child, unsigned slot, const ChildSpec *spec, ChildResult *result)
{
    int fds[STREAM_COUNT];
    *result = (ChildResult){ 0 };
    *child = (Child){ slot, spec, result, .running = true };
    child->deadline_s = child->spec->timeout_s > 0 ? now_s() + child->spec->timeout_s : INFINITY;
    child->next_count_s = child->spec->count_threads ? now_s() + THREAD_COUNT_INTERVAL_MS / 1e3 : INFINITY;
    if (!capture_start(&child->capture, child->spec->keep_stdout, fds) ||
        !supervisor_request(REQUEST_CHILD, slot, child->spec, fds[STREAM_OUT], fds[STREAM_ERR]))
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
    child_fail(child, child_describe_status(event->status));
}

/* `slots` has NULL for each that is not in use, here and below. */
static void receive_event(Child *const slots[MAX_CHILDREN])
{
    ChildEvent event;
    int fds[PACKET_MAX_FDS];
    if (!packet_receive(supervisor_socket(), &event, sizeof event, fds)) {
        for (unsigned i = 0; i < MAX_CHILDREN; i++) {
            if (!slots[i] || !slots[i]->running)
                continue;
            if (slots[i]->pid > 0)
                processes_end(slots[i]->pid, NULL);
            slots[i]->running = false;
            child_fail(slots[i], g_strdup("was stopped, because benchbot's helper process was killed"));
        }
        return;
    }
    Child *child = slots[event.slot];
    if (!child)
        return;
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
        child_fail(child, child_describe_timeout(child->spec->timeout_s));
    }
    return fmin(child->deadline_s, child->next_count_s);
}

/* Waits until something happens, or `wake_s` has come, and deals with it. */
static void attend(Child *const slots[MAX_CHILDREN], double wake_s)
{
    enum { CALLS = STREAM_COUNT, EACH };
    struct pollfd watched[2 + MAX_CHILDREN * EACH] = {
        { supervisor_socket(), POLLIN, 0 },
        { interrupt_pending() ? -1 : interrupt_fd(), POLLIN, 0 },
    };
    for (size_t i = 0; i < MAX_CHILDREN; i++) {
        Child *child = slots[i];
        struct pollfd *own = watched + 2 + i * EACH;
        if (child && child->running) {
            double due_s = child_supervise(child);
            wake_s = child->running ? fmin(wake_s, due_s) : 0;
        }
        own[CALLS] = (struct pollfd){ child ? file_watch_descriptor(child->watch) : -1, POLLIN, 0 };
        for (Stream stream = 0; stream < STREAM_COUNT; stream++)
            own[stream] =
                (struct pollfd){ child && !child->capture.exceeded_mib ? child->capture.fds[stream] : -1, POLLIN, 0 };
    }

    poll(watched, G_N_ELEMENTS(watched), (int)ceil(CLAMP(wake_s - now_s(), 0, 60) * 1e3));
    for (size_t i = 0; i < MAX_CHILDREN; i++) {
        const struct pollfd *own = watched + 2 + i * EACH;
        for (Stream stream = 0; slots[i] && stream < STREAM_COUNT; stream++)
            if (own[stream].revents)
                capture_read(&slots[i]->capture, stream);
        if (slots[i] && own[CALLS].revents && !(own[CALLS].revents & POLLIN && file_watch_answer(slots[i]->watch)))
            g_clear_pointer(&slots[i]->watch, file_watch_free);
    }
    if (watched[0].revents)
        receive_event(slots);
}

static void child_finish(Child *child)
{
    g_clear_pointer(&child->watch, file_watch_free);
    capture_finish(&child->capture, &child->result->out, &child->result->tail);
    child_check_output(child);
    child->result->busy_threads =
        child->thread_counts >= FEWEST_THREAD_COUNTS ? (double)child->thread_sum / child->thread_counts : NAN;
}

enum { BACKGROUND_SLOT = MAX_CHILDREN - 1 };

void children_run(const ChildSpec *specs, ChildResult *results, unsigned count, Background *beside)
{
    g_assert(count + (beside != NULL) <= MAX_CHILDREN);
    Child children[MAX_CHILDREN], *slots[MAX_CHILDREN] = { [BACKGROUND_SLOT] = beside };
    for (unsigned i = 0; i < count; i++)
        child_start(slots[i] = &children[i], i, &specs[i], &results[i]);
    for (unsigned i = 0; i < count; i++) {
        while (children[i].running) {
            if (beside && !beside->running)
                child_fail(&children[i], g_strdup("was stopped"));
            attend(slots, INFINITY);
        }
    }
    for (unsigned i = 0; i < count; i++)
        child_finish(&children[i]);
}

Background *background_start(const ChildSpec *spec, ChildResult *result)
{
    Background *background = g_new(Background, 1);
    child_start(background, BACKGROUND_SLOT, spec, result);
    return background;
}

pid_t background_wait(Background *background, double seconds)
{
    double end_s = now_s() + seconds;
    while (background->running && (background->pid == 0 || now_s() < end_s))
        attend((Child *[MAX_CHILDREN]){ [BACKGROUND_SLOT] = background }, background->pid == 0 ? INFINITY : end_s);
    return background->running ? background->pid : 0;
}

void background_stop(Background *background)
{
    bool was_well = background->running && !background->result->failure;
    child_fail(background, g_strdup("exited with status 0"));
    background_wait(background, INFINITY);
    child_finish(background);
    if (was_well)
        g_clear_pointer(&background->result->failure, g_free);
    g_free(background);
}
