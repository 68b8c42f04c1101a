#include "bot/process/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bot/error.h"
#include "bot/process/folders.h"
#include "bot/process/packet.h"
#include "bot/process/procfs.h"
#include "bot/process/spawn.h"

static struct {
    char *folder;
    pid_t pid;
    int socket;
} helper;

/* A request is a slot and three descriptors. The description travels in a file, as it may be larger than a packet. */
enum { FD_DESCRIPTION, FD_OUT, FD_ERR, FD_COUNT };

bool supervisor_request(unsigned slot, const ChildSpec *spec, int out_fd, int err_fd)
{
    g_autoptr(GVariant) description =
        g_variant_ref_sink(g_variant_new("(^aay^aay^aybbuu)", spec->argv, spec->env, spec->directory, spec->pinned,
                                         spec->has_exact_peak, spec->cpu, spec->watch));
    int fds[FD_COUNT] = { memfd_create("launch", MFD_CLOEXEC), out_fd, err_fd };
    size_t size = g_variant_get_size(description);

    bool sent = write(fds[FD_DESCRIPTION], g_variant_get_data(description), size) == (ssize_t)size &&
                packet_send(helper.socket, &slot, sizeof slot, fds, FD_COUNT);
    close(fds[FD_DESCRIPTION]);
    return sent;
}

typedef struct {
    pid_t pid; /* 0: free */
    double start_ns;
} Slot;

typedef struct {
    int socket;
    Slot slots[MAX_CHILDREN];
} Supervisor;

typedef struct {
    Supervisor *supervisor;
    unsigned slot;
    const ChildSpec *spec;
    const int *fds;
} Start;

static int start_in_slot(const Start *request)
{
    Slot *slot = &request->supervisor->slots[request->slot];
    return spawn_child(request->spec, request->fds[FD_OUT], request->fds[FD_ERR], &slot->pid, &slot->start_ns);
}

/* On a thread of its own, since a watch never ends for the thread that starts it. */
static void *start_watched(void *data)
{
    const Start *request = data;
    ChildEvent event = { .stage = CHILD_WATCHED, .slot = request->slot };
    int watch = file_watch_start(request->spec->watch);
    if (watch >= 0) {
        packet_send(request->supervisor->socket, &event, sizeof event, &watch, 1);
        close(watch);
    }
    return GINT_TO_POINTER(start_in_slot(request));
}

static int start(Supervisor *supervisor, unsigned slot, const int *fds)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(fds[FD_DESCRIPTION], false, NULL);
    if (!file)
        return ENOMEM;
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    g_autoptr(GVariant) description = g_variant_new_from_bytes(G_VARIANT_TYPE("(aayaayaybbuu)"), bytes, true);
    g_autofree const char **argv = NULL;
    g_autofree char **env = NULL;
    gboolean pinned = false, has_exact_peak = false;
    ChildSpec spec = { 0 };
    g_variant_get(description, "(^a&ay^a&ay^&aybbuu)", &argv, &env, &spec.directory, &pinned, &has_exact_peak,
                  &spec.cpu, &spec.watch);
    spec.pinned = pinned;
    spec.has_exact_peak = has_exact_peak;
    spec.argv = argv;
    spec.env = env;
    supervisor->slots[slot].pid = 0;
    Start request = { supervisor, slot, &spec, fds };
    return spec.watch != WATCH_NOTHING
               ? GPOINTER_TO_INT(g_thread_join(g_thread_new("watched", start_watched, &request)))
               : start_in_slot(&request);
}

/* False once the other end has closed. */
static bool serve_request(Supervisor *supervisor)
{
    unsigned slot = 0;
    int fds[PACKET_MAX_FDS];
    if (!packet_receive(supervisor->socket, &slot, sizeof slot, fds))
        return false;

    ChildEvent event = { .slot = slot, .status = start(supervisor, slot, fds) };
    event.stage = event.status == 0 ? CHILD_STARTED : CHILD_NOT_STARTED;
    event.pid = supervisor->slots[slot].pid;
    for (int i = 0; i < FD_COUNT; i++)
        close(fds[i]);
    packet_send(supervisor->socket, &event, sizeof event, NULL, 0);
    return true;
}

/* As a subreaper we inherit whatever loses its parent, so this reaches daemons too, a generation at a time. */
static void kill_descendants(void)
{
    for (bool killed = true; killed && waitid(P_ALL, 0, &(siginfo_t){ 0 }, WEXITED | WNOHANG | WNOWAIT) == 0;) {
        killed = false;
        g_autoptr(GArray) children = procfs_children(getpid());
        for (unsigned i = 0; i < children->len; i++) {
            pid_t child = g_array_index(children, pid_t, i);
            kill(-child, SIGKILL);
            if (kill(child, SIGKILL) == 0)
                killed |= waitpid(child, NULL, 0) == child;
        }
    }
}

static bool is_idle(const Supervisor *supervisor)
{
    for (unsigned slot = 0; slot < MAX_CHILDREN; slot++)
        if (supervisor->slots[slot].pid != 0)
            return false;
    return true;
}

static void reap(Supervisor *supervisor)
{
    for (ChildEvent event = { .stage = CHILD_ENDED };
         (event.pid = wait4(-1, &event.status, WNOHANG, &event.usage)) > 0;) {
        for (event.slot = 0; event.slot < MAX_CHILDREN; event.slot++) {
            if (supervisor->slots[event.slot].pid != event.pid)
                continue;
            event.wall_ns = now_ns() - supervisor->slots[event.slot].start_ns;
            supervisor->slots[event.slot].pid = 0;
            kill(-event.pid, SIGKILL);
            if (is_idle(supervisor))
                kill_descendants();
            packet_send(supervisor->socket, &event, sizeof event, NULL, 0);
        }
    }
}

/* Serves requests until the other end closes. */
G_GNUC_NORETURN static void serve(int socket)
{
    /* Away from the terminal and deaf to signals, we outlast whatever ends benchbot. */
    sigset_t all, child_ended;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    signal(SIGCHLD, SIG_DFL);
    setsid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    sigemptyset(&child_ended);
    sigaddset(&child_ended, SIGCHLD);

    Supervisor supervisor = { .socket = socket };
    struct pollfd watched[] = { { socket, POLLIN, 0 }, { signalfd(-1, &child_ended, SFD_CLOEXEC), POLLIN, 0 } };
    while (poll(watched, G_N_ELEMENTS(watched), -1) >= 0 || errno == EINTR) {
        struct signalfd_siginfo signal_info;
        if (watched[1].revents && read(watched[1].fd, &signal_info, sizeof signal_info) > 0)
            reap(&supervisor);
        if (watched[0].revents && !serve_request(&supervisor))
            break;
    }
    kill_descendants();
    folder_remove(helper.folder);
    _exit(0);
}

bool supervisor_start(GError **error)
{
    if (helper.pid > 0)
        return true;
    const char *runner = g_getenv("TMPDIR") ? NULL : g_getenv("RUNNER_TEMP");
    const char *parent = runner && *runner ? runner : g_get_tmp_dir();
    g_autofree char *folder = g_build_filename(parent, "benchbot-XXXXXX", NULL);
    if (!g_mkdtemp(folder))
        return job_error(error, "cannot make a scratch folder in '%s': %s; set TMPDIR to choose another place", parent,
                         g_strerror(errno));
    helper.folder = realpath(folder, NULL);
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets) != 0 || (helper.pid = fork()) < 0)
        return job_error(error, "cannot start a helper process: %s", g_strerror(errno));
    close(sockets[helper.pid > 0]);
    if (helper.pid == 0)
        serve(sockets[1]);
    helper.socket = sockets[0];
    return true;
}

void supervisor_stop(void)
{
    if (helper.pid > 0) {
        close(helper.socket);
        waitpid(helper.pid, NULL, 0);
    }
    /* The helper has done this, unless something killed it. */
    if (helper.folder)
        folder_remove(helper.folder);
}

char *temp_path(const char *name)
{
    return g_build_filename(helper.folder, name, NULL);
}

int supervisor_socket(void)
{
    return helper.socket;
}

pid_t supervisor_pid(void)
{
    return helper.pid;
}
