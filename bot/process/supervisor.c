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
#include "bot/process/ending.h"
#include "bot/process/folders.h"
#include "bot/process/keeper_process.h"
#include "bot/process/packet.h"
#include "bot/process/spawn.h"

static struct {
    char *folder;
    pid_t pid;
    int socket;
} helper;

typedef struct {
    RequestKind kind;
    unsigned slot;
} Request;

/* These go with a request to start something. The description travels in a file, as it may be larger than a packet. */
enum { FD_DESCRIPTION, FD_OUT, FD_ERR, FD_COUNT };

bool supervisor_request(RequestKind kind, unsigned slot, const ChildSpec *spec, int first_fd, int second_fd)
{
    g_autoptr(GVariant) description =
        g_variant_ref_sink(g_variant_new("(^aay^aay^aybbuud)", spec->argv, spec->env, spec->directory, spec->pinned,
                                         spec->has_exact_peak, spec->cpu, spec->watch, spec->timeout_s));
    int fds[FD_COUNT] = { memfd_create("launch", MFD_CLOEXEC), first_fd, second_fd };
    size_t size = g_variant_get_size(description);

    bool sent = write(fds[FD_DESCRIPTION], g_variant_get_data(description), size) == (ssize_t)size &&
                packet_send(helper.socket, &(Request){ kind, slot }, sizeof(Request), fds, FD_COUNT);
    close(fds[FD_DESCRIPTION]);
    return sent;
}

void supervisor_request_stop(unsigned slot)
{
    packet_send(helper.socket, &(Request){ REQUEST_STOP, slot }, sizeof(Request), NULL, 0);
}

typedef struct {
    pid_t pid; /* 0: free */
    double start_ns;
} Slot;

typedef struct {
    int socket;
    Slot slots[MAX_CHILDREN];
    GArray *keepers; /* pid_t */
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

static int start_keeper(Supervisor *supervisor, const ChildSpec *spec, const int *fds)
{
    pid_t keeper = fork();
    if (keeper == 0) {
        close(supervisor->socket);
        keeper_process_serve(spec, fds[FD_OUT], fds[FD_ERR]);
    }
    if (keeper < 0)
        return errno;
    g_array_append_val(supervisor->keepers, keeper);
    return 0;
}

static int start(Supervisor *supervisor, Request asked, const int *fds)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(fds[FD_DESCRIPTION], false, NULL);
    if (!file)
        return ENOMEM;
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    g_autoptr(GVariant) description = g_variant_new_from_bytes(G_VARIANT_TYPE("(aayaayaybbuud)"), bytes, true);
    g_autofree const char **argv = NULL;
    g_autofree char **env = NULL;
    gboolean pinned = false, has_exact_peak = false;
    ChildSpec spec = { 0 };
    g_variant_get(description, "(^a&ay^a&ay^&aybbuud)", &argv, &env, &spec.directory, &pinned, &has_exact_peak,
                  &spec.cpu, &spec.watch, &spec.timeout_s);
    spec.pinned = pinned;
    spec.has_exact_peak = has_exact_peak;
    spec.argv = argv;
    spec.env = env;
    if (asked.kind == REQUEST_KEEPER)
        return start_keeper(supervisor, &spec, fds);
    supervisor->slots[asked.slot].pid = 0;
    Start request = { supervisor, asked.slot, &spec, fds };
    return spec.watch != WATCH_NOTHING
               ? GPOINTER_TO_INT(g_thread_join(g_thread_new("watched", start_watched, &request)))
               : start_in_slot(&request);
}

/* As a subreaper we inherit whatever loses its parent, so once no other slot is in use, this reaches daemons too. */
static void end_children(const Supervisor *supervisor, unsigned slot, pid_t leader)
{
    bool is_last = true;
    for (unsigned other = 0; other < MAX_CHILDREN; other++)
        is_last &= other == slot || supervisor->slots[other].pid == 0;
    /* Either test spares most launches a search of /proc. */
    if (is_last ? waitid(P_ALL, 0, &(siginfo_t){ 0 }, WEXITED | WNOHANG | WNOWAIT) == 0 : kill(-leader, 0) == 0)
        processes_end(is_last ? getpid() : leader, supervisor->keepers);
}

/* False once the other end has closed. */
static bool serve_request(Supervisor *supervisor)
{
    Request request;
    int fds[PACKET_MAX_FDS];
    if (!packet_receive(supervisor->socket, &request, sizeof request, fds))
        return false;
    if (request.kind == REQUEST_STOP) {
        if (supervisor->slots[request.slot].pid != 0)
            end_children(supervisor, request.slot, supervisor->slots[request.slot].pid);
        return true;
    }

    ChildEvent event = { .slot = request.slot, .status = start(supervisor, request, fds) };
    event.stage = event.status == 0 ? CHILD_STARTED : CHILD_NOT_STARTED;
    event.pid = supervisor->slots[request.slot].pid;
    for (int i = 0; i < FD_COUNT; i++)
        close(fds[i]);
    if (request.kind == REQUEST_CHILD)
        packet_send(supervisor->socket, &event, sizeof event, NULL, 0);
    return true;
}

static void reap(Supervisor *supervisor)
{
    for (ChildEvent event = { .stage = CHILD_ENDED };
         (event.pid = wait4(-1, &event.status, WNOHANG, &event.usage)) > 0;) {
        for (unsigned i = supervisor->keepers->len; i-- > 0;)
            if (g_array_index(supervisor->keepers, pid_t, i) == event.pid)
                g_array_remove_index(supervisor->keepers, i);
        for (event.slot = 0; event.slot < MAX_CHILDREN; event.slot++) {
            if (supervisor->slots[event.slot].pid != event.pid)
                continue;
            event.wall_ns = now_ns() - supervisor->slots[event.slot].start_ns;
            supervisor->slots[event.slot].pid = 0;
            end_children(supervisor, event.slot, event.pid);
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

    Supervisor supervisor = { .socket = socket, .keepers = g_array_new(false, false, sizeof(pid_t)) };
    struct pollfd watched[] = { { socket, POLLIN, 0 }, { signalfd(-1, &child_ended, SFD_CLOEXEC), POLLIN, 0 } };
    while (poll(watched, G_N_ELEMENTS(watched), -1) >= 0 || errno == EINTR) {
        struct signalfd_siginfo signal_info;
        if (watched[1].revents && read(watched[1].fd, &signal_info, sizeof signal_info) > 0)
            reap(&supervisor);
        if (watched[0].revents && !serve_request(&supervisor))
            break;
    }
    processes_end(getpid(), supervisor.keepers);
    /* They have seen the same end, and still need their folders. */
    for (unsigned i = 0; i < supervisor.keepers->len; i++)
        waitpid(g_array_index(supervisor.keepers, pid_t, i), NULL, 0);
    while (waitpid(-1, NULL, WNOHANG) > 0)
        continue;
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
