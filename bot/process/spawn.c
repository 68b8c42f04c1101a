#include "bot/process/spawn.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "bot/process/procfs.h"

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
    pid_t shell = 0;
    fds[FD_GATE] = gate[1];
    int failure = spawn(&shell, spec, (const char *const *)argv, fds);
    close(gate[1]);
    if (failure == 0) {
        char byte = 0;
        g_autoptr(GArray) children = read(gate[0], &byte, 1) == 1 ? procfs_children(shell) : NULL;
        kill(shell, SIGKILL);
        waitpid(shell, NULL, 0);
        *pid = children && children->len == 1 ? g_array_index(children, pid_t, 0) : 0;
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
