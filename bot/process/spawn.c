#include "bot/process/spawn.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { FD_COUNT = 4, FD_GATE = 3 };

double now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

/* `fds` become the child's descriptors from 1 on; the last may be -1. */
static int spawn(pid_t *pid, const ChildSpec *spec, const char *const *argv, const int fds[FD_COUNT])
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int unused = STDOUT_FILENO;
    for (; unused < FD_COUNT && fds[unused] >= 0; unused++)
        posix_spawn_file_actions_adddup2(&actions, fds[unused], unused);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addclosefrom_np(&actions, unused);
    posix_spawn_file_actions_addchdir_np(&actions, spec->directory);

    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    posix_spawnattr_setsigmask(&attributes, &none);

    int failure = posix_spawnp(pid, argv[0], &actions, &attributes, (char **)argv, spec->env);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

/* 0 when nothing comes. Asking /proc instead would count among the files that a watched launch uses. */
static pid_t wait_for_sender(int socket)
{
    char byte = 0;
    union {
        struct cmsghdr header;
        char bytes[CMSG_SPACE(sizeof(struct ucred))];
    } control = { 0 };
    struct msghdr message = { .msg_iov = &(struct iovec){ &byte, 1 },
                              .msg_iovlen = 1,
                              .msg_control = &control,
                              .msg_controllen = sizeof control };
    struct ucred sender = { 0 };
    if (recvmsg(socket, &message, 0) == 1 && control.header.cmsg_type == SCM_CREDENTIALS)
        memcpy(&sender, CMSG_DATA(&control.header), sizeof sender);
    return sender.pid;
}

/* A process's peak memory starts at that of its parent, and ours is several times a small program's. So a shell forks
 * the child, which waits at a gate until we have killed that shell and so inherited it. */
static int spawn_through_shell(pid_t *pid, const ChildSpec *spec, int fds[FD_COUNT], double *start_ns)
{
    static const char *const prefix[] = { "/bin/sh", "-c", "(echo >&3; read -r _ <&3; exec \"$@\" 3>&-); exit", "sh",
                                          NULL };
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)prefix);
    g_strv_builder_addv(builder, (const char **)spec->argv);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    int gate[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, gate) != 0)
        return errno;
    setsockopt(gate[0], SOL_SOCKET, SO_PASSCRED, &(int){ 1 }, sizeof(int));
    pid_t shell = 0;
    fds[FD_GATE] = gate[1];
    int failure = spawn(&shell, spec, (const char *const *)argv, fds);
    close(gate[1]);
    if (failure == 0) {
        *pid = wait_for_sender(gate[0]);
        kill(shell, SIGKILL);
        waitpid(shell, NULL, 0);
        failure = *pid == 0 ? ECHILD : setpgid(*pid, *pid) != 0 ? errno : 0;
        *start_ns = now_ns();
    }
    if (failure == 0)
        send(gate[0], "\n", 1, MSG_NOSIGNAL);
    else if (shell > 0)
        kill(-shell, SIGKILL);
    close(gate[0]);
    return failure;
}

int spawn_child(const ChildSpec *spec, int out_fd, int err_fd, pid_t *pid, double *start_ns)
{
    /* A child can only inherit its CPUs, so we take them on for a moment. */
    cpu_set_t ours, pinned;
    CPU_ZERO(&pinned);
    CPU_SET(spec->pinned ? spec->cpu : 0, &pinned);
    if (spec->pinned &&
        (sched_getaffinity(0, sizeof ours, &ours) != 0 || sched_setaffinity(0, sizeof pinned, &pinned) != 0))
        return errno;
    int fds[FD_COUNT] = { -1, out_fd, err_fd, -1 };
    *start_ns = now_ns();
    int failure =
        spec->has_exact_peak ? spawn_through_shell(pid, spec, fds, start_ns) : spawn(pid, spec, spec->argv, fds);
    if (spec->pinned)
        sched_setaffinity(0, sizeof ours, &ours);
    return failure;
}
