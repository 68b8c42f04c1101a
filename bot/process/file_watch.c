#include "bot/process/file_watch.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

enum { NO_ARGUMENT = -1 };

/* Which arguments of a call hold what. */
typedef struct {
    int number;
    int folder, path, flags;
} Call;

static const Call calls[] = {
#ifdef SYS_open
    { SYS_open, NO_ARGUMENT, 0, 1 },
#endif
    { SYS_openat, 0, 1, 2 },
    { SYS_openat2, 0, 1, NO_ARGUMENT },
    { SYS_execve, NO_ARGUMENT, 0, NO_ARGUMENT },
    { SYS_execveat, 0, 1, NO_ARGUMENT },
};

/* The filter does not ask for the architecture: another's call of the same number is only let go on a little later. */
int file_watch_start(void)
{
    enum { COUNT = G_N_ELEMENTS(calls) };
    struct sock_filter steps[COUNT + 3] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        [COUNT + 1] = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_USER_NOTIF),
    };
    for (unsigned i = 0; i < COUNT; i++)
        steps[i + 1] = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, (unsigned)calls[i].number,
                                                    (unsigned char)(COUNT - i), 0);
    /* Before Linux 5.16 a filter also turns on defences against speculation, which slow all code. */
    unsigned flags = SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    return (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &(struct sock_fprog){ COUNT + 3, steps });
}

/* A path by which we can reach the file that the call is about to read; NULL when there is none. */
static char *path_of(const struct seccomp_notif *waiting, const Call *call)
{
    const __u64 *arguments = waiting->data.args;
    if (call->flags != NO_ARGUMENT && arguments[call->flags] & (O_WRONLY | O_TRUNC | O_DIRECTORY))
        return NULL;
    /* The read stops early at the end of a mapping. */
    char path[PATH_MAX] = "";
    struct iovec ours = { path, sizeof path - 1 }, theirs = { (void *)(uintptr_t)arguments[call->path], ours.iov_len };
    if (process_vm_readv((pid_t)waiting->pid, &ours, 1, &theirs, 1, 0) <= 0 || g_str_has_prefix(path, "/proc/") ||
        g_str_has_prefix(path, "/dev/std"))
        return NULL;
    if (*path == '/')
        return g_strdup(path);
    int folder = call->folder == NO_ARGUMENT ? AT_FDCWD : (int)arguments[call->folder];
    return folder == AT_FDCWD ? g_strdup_printf("/proc/%u/cwd/%s", waiting->pid, path)
                              : g_strdup_printf("/proc/%u/fd/%d/%s", waiting->pid, folder, path);
}

bool file_watch_answer(int descriptor, GHashTable *paths)
{
    struct seccomp_notif waiting = { 0 };
    /* ENOENT is a caller that has been killed or interrupted meanwhile. */
    if (ioctl(descriptor, SECCOMP_IOCTL_NOTIF_RECV, &waiting) != 0)
        return errno == ENOENT || errno == EINTR;
    for (const Call *call = calls; call < calls + G_N_ELEMENTS(calls); call++) {
        g_autofree char *path = call->number == waiting.data.nr ? path_of(&waiting, call) : NULL;
        char real[PATH_MAX];
        if (path && !g_hash_table_contains(paths, path) && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
            realpath(path, real))
            g_hash_table_add(paths, g_strdup(real));
    }
    struct seccomp_notif_resp answer = { .id = waiting.id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE };
    return ioctl(descriptor, SECCOMP_IOCTL_NOTIF_SEND, &answer) == 0 || errno == ENOENT;
}
