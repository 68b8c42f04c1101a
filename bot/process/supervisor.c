#include "bot/process/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "bot/process/folders.h"
#include "bot/process/procfs.h"

/* A request is a slot and three descriptors. The description travels in a file, as it may be larger than a packet. */
enum { FD_DESCRIPTION, FD_OUT, FD_ERR, FD_COUNT };

typedef struct {
    unsigned slot;
    struct iovec payload;
    struct msghdr header;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int[FD_COUNT]))];
} Request;

static void request_init(Request *request)
{
    *request = (Request){
        .payload = { &request->slot, sizeof request->slot },
        .header = { .msg_iov = &request->payload,
                    .msg_iovlen = 1,
                    .msg_control = request->control,
                    .msg_controllen = sizeof request->control },
    };
}

bool launcher_request(int socket, unsigned slot, const Process *process, int out_fd, int err_fd)
{
    g_autoptr(GVariant) description = g_variant_ref_sink(g_variant_new(
        "(^aay^aay^aybu)", process->argv, process->env, process->directory, process->pinned, process->cpu));
    int fds[FD_COUNT] = { memfd_create("launch", MFD_CLOEXEC), out_fd, err_fd };
    size_t size = g_variant_get_size(description);

    Request request;
    request_init(&request);
    request.slot = slot;
    struct cmsghdr rights = { .cmsg_len = CMSG_LEN(sizeof fds), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS };
    memcpy(request.control, &rights, sizeof rights);
    memcpy(request.control + CMSG_LEN(0), fds, sizeof fds);
    bool sent = write(fds[FD_DESCRIPTION], g_variant_get_data(description), size) == (ssize_t)size &&
                sendmsg(socket, &request.header, MSG_NOSIGNAL) > 0;
    close(fds[FD_DESCRIPTION]);
    return sent;
}

typedef struct {
    int socket;
    struct {
        pid_t pid; /* 0: free */
        double start_ns;
    } slots[WORKSHOP_MAX_PROCESSES];
} Launcher;

static double now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

/* Returns an errno. */
static int spawn(pid_t *pid, const Process *process, const int *fds)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fds[FD_OUT], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fds[FD_ERR], STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    posix_spawn_file_actions_addchdir_np(&actions, process->directory);

    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    posix_spawnattr_setsigmask(&attributes, &none);

    int failure = posix_spawnp(pid, process->argv[0], &actions, &attributes, (char **)process->argv, process->env);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

/* A child can only inherit its CPUs, so we take them on for a moment. */
static int spawn_pinned(pid_t *pid, const Process *process, const int *fds)
{
    cpu_set_t ours, pinned;
    CPU_ZERO(&pinned);
    CPU_SET(process->cpu, &pinned);
    if (sched_getaffinity(0, sizeof ours, &ours) != 0 || sched_setaffinity(0, sizeof pinned, &pinned) != 0)
        return errno;
    int failure = spawn(pid, process, fds);
    sched_setaffinity(0, sizeof ours, &ours);
    return failure;
}

static int start(Launcher *launcher, unsigned slot, const int *fds)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(fds[FD_DESCRIPTION], false, NULL);
    if (!file)
        return ENOMEM;
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    g_autoptr(GVariant) description = g_variant_new_from_bytes(G_VARIANT_TYPE("(aayaayaybu)"), bytes, true);
    g_autofree const char **argv = NULL;
    g_autofree char **env = NULL;
    gboolean pinned = false;
    Process process = { 0 };
    g_variant_get(description, "(^a&ay^a&ay^&aybu)", &argv, &env, &process.directory, &pinned, &process.cpu);
    process.argv = argv;
    process.env = env;
    launcher->slots[slot].pid = 0;
    launcher->slots[slot].start_ns = now_ns();
    return (pinned ? spawn_pinned : spawn)(&launcher->slots[slot].pid, &process, fds);
}

/* False once the other end has closed. */
static bool serve_request(Launcher *launcher)
{
    Request request;
    request_init(&request);
    if (recvmsg(launcher->socket, &request.header, MSG_CMSG_CLOEXEC) <= 0 || request.header.msg_flags & MSG_CTRUNC)
        return false;
    int fds[FD_COUNT];
    memcpy(fds, request.control + CMSG_LEN(0), sizeof fds);

    LaunchEvent event = { .slot = request.slot, .status = start(launcher, request.slot, fds) };
    event.stage = event.status == 0 ? LAUNCH_STARTED : LAUNCH_NOT_STARTED;
    event.pid = launcher->slots[request.slot].pid;
    for (int i = 0; i < FD_COUNT; i++)
        close(fds[i]);
    send(launcher->socket, &event, sizeof event, MSG_NOSIGNAL);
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

static bool is_idle(const Launcher *launcher)
{
    for (unsigned slot = 0; slot < WORKSHOP_MAX_PROCESSES; slot++)
        if (launcher->slots[slot].pid != 0)
            return false;
    return true;
}

static void reap(Launcher *launcher)
{
    for (LaunchEvent event = { .stage = LAUNCH_ENDED };
         (event.pid = wait4(-1, &event.status, WNOHANG, &event.usage)) > 0;) {
        for (event.slot = 0; event.slot < WORKSHOP_MAX_PROCESSES; event.slot++) {
            if (launcher->slots[event.slot].pid != event.pid)
                continue;
            event.wall_ns = now_ns() - launcher->slots[event.slot].start_ns;
            launcher->slots[event.slot].pid = 0;
            kill(-event.pid, SIGKILL);
            if (is_idle(launcher))
                kill_descendants();
            send(launcher->socket, &event, sizeof event, MSG_NOSIGNAL);
        }
    }
}

void launcher_serve(int socket, const char *folder)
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

    Launcher launcher = { .socket = socket };
    struct pollfd watched[] = { { socket, POLLIN, 0 }, { signalfd(-1, &child_ended, SFD_CLOEXEC), POLLIN, 0 } };
    while (poll(watched, G_N_ELEMENTS(watched), -1) >= 0 || errno == EINTR) {
        struct signalfd_siginfo signal_info;
        if (watched[1].revents && read(watched[1].fd, &signal_info, sizeof signal_info) > 0)
            reap(&launcher);
        if (watched[0].revents && !serve_request(&launcher))
            break;
    }
    kill_descendants();
    folder_remove(folder);
    _exit(0);
}
