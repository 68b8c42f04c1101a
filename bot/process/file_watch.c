#include "bot/process/file_watch.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/filter.h>
#include <linux/io_uring.h>
#include <linux/seccomp.h>
#include <netinet/in.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <unistd.h>

struct FileWatch {
    int descriptor;
    FileTrace *trace;
    GHashTable *executing; /* the processes whose last call was to execute a program */
    __u32 architecture;    /* of the first call, which is our own */
};

typedef struct seccomp_notif Waiting;
typedef struct Call Call;

enum { NONE = -1, FCHMODAT2 = 452 };

struct Call {
    int number;
    WatchLevel level;
    void (*note)(FileWatch *watch, const Waiting *waiting, const Call *call); /* may be NULL */
    int folder, path;                                                         /* which arguments hold these, or NONE */
    unsigned accesses;
};

/* The read stops early at the end of a mapping. */
static bool read_argument(FileWatch *watch, const Waiting *waiting, int argument, void *buffer, size_t size)
{
    struct iovec ours = { buffer, size }, theirs = { (void *)(uintptr_t)waiting->data.args[argument], size };
    bool is_read = process_vm_readv((pid_t)waiting->pid, &ours, 1, &theirs, 1, 0) > 0;
    if (!is_read && errno == EPERM)
        watch->trace->gap = "runs a program that may not be watched";
    return is_read;
}

static void add_path(FileWatch *watch, const Waiting *waiting, int folder, const char *path, unsigned accesses)
{
    g_autofree char *whole = *path == '/'         ? g_strdup(path)
                             : folder == AT_FDCWD ? g_strdup_printf("/proc/self/cwd/%s", path)
                                                  : g_strdup_printf("/proc/self/fd/%d/%s", folder, path);
    file_trace_add(watch->trace, (pid_t)waiting->pid, whole, accesses);
}

static void note_path(FileWatch *watch, const Waiting *waiting, const Call *call)
{
    char path[PATH_MAX] = "";
    /* With an empty path, a call only looks at a file that is open already. */
    if ((call->path == NONE || read_argument(watch, waiting, call->path, path, sizeof path - 1)) &&
        (*path || call->accesses))
        add_path(watch, waiting, call->folder == NONE ? AT_FDCWD : (int)waiting->data.args[call->folder], path,
                 call->accesses);
}

static void note_two_paths(FileWatch *watch, const Waiting *waiting, const Call *call)
{
    Call second = *call;
    second.folder = call->folder == NONE ? NONE : call->path + 1;
    second.path = call->folder == NONE ? call->path + 1 : call->path + 2;
    note_path(watch, waiting, call);
    note_path(watch, waiting, &second);
}

static void note_opening(FileWatch *watch, const Waiting *waiting, const Call *call)
{
    __u64 flags = waiting->data.args[call->path + 1];
    if (call->number == SYS_openat2 && !read_argument(watch, waiting, call->path + 1, &flags, sizeof flags))
        return;
    Call opening = *call;
    if (!(flags & (O_WRONLY | O_TRUNC | O_DIRECTORY)))
        opening.accesses |= FILE_READ;
    if (flags & (O_WRONLY | O_RDWR | O_TRUNC))
        opening.accesses |= FILE_ALTER;
    if ((flags & (O_CREAT | O_TRUNC | O_EXCL)) == (O_CREAT | O_TRUNC))
        opening.accesses |= FILE_REPLACE;
    note_path(watch, waiting, &opening);
}

static void note_execution(FileWatch *watch, const Waiting *waiting, const Call *call)
{
    note_path(watch, waiting, call);
    g_hash_table_add(watch->executing, GUINT_TO_POINTER(waiting->pid));
}

/* The kernel opens a script's interpreter, and a program's loader, without a call. */
static void note_mapped_files(FileWatch *watch, pid_t pid)
{
    g_autofree char *maps = g_strdup_printf("/proc/%d/maps", pid), *text = NULL;
    g_auto(GStrv) lines = g_file_get_contents(maps, &text, NULL, NULL) ? g_strsplit(text, "\n", -1) : NULL;
    for (char **line = lines; line && *line; line++)
        if (strchr(*line, '/'))
            file_trace_add(watch->trace, pid, strchr(*line, '/'), 0);
}

/* The C library tries sockets that are not there, and ranks addresses by connecting to their port 0. */
static void note_connection(FileWatch *watch, const Waiting *waiting, G_GNUC_UNUSED const Call *call)
{
    union {
        struct sockaddr_un local;
        struct sockaddr_in internet;
        char ended[sizeof(struct sockaddr_un) + 1];
    } address = { .ended = "" };
    if (!read_argument(watch, waiting, 1, &address, MIN(waiting->data.args[2], sizeof address.local)))
        return;
    sa_family_t family = address.local.sun_family;
    bool reaches_nobody = family == AF_UNIX
                              ? *address.local.sun_path == '/' && access(address.local.sun_path, F_OK) != 0
                          : family == AF_INET || family == AF_INET6 ? address.internet.sin_port == 0
                                                                    : family == AF_UNSPEC;
    if (!reaches_nobody)
        watch->trace->gap = "talks to a server";
}

/* Node.js always makes a ring to wait on. It sends files only through one that the kernel polls. */
static void note_ring(FileWatch *watch, const Waiting *waiting, G_GNUC_UNUSED const Call *call)
{
    struct io_uring_params wanted = { 0 };
    g_autofree char *link = g_strdup_printf("/proc/%u/exe", waiting->pid), *program = g_file_read_link(link, NULL);
    if (!program || !g_str_has_suffix(program, "/node") || !read_argument(watch, waiting, 1, &wanted, sizeof wanted) ||
        wanted.flags & IORING_SETUP_SQPOLL)
        watch->trace->gap = "uses io_uring";
}

static void note_new_root(FileWatch *watch, G_GNUC_UNUSED const Waiting *waiting, G_GNUC_UNUSED const Call *call)
{
    watch->trace->gap = "changes what paths mean";
}

static const Call calls[] = {
    { SYS_openat, WATCH_OPENING, note_opening, 0, 1, 0 },
    { SYS_openat2, WATCH_OPENING, note_opening, 0, 1, 0 },
    { SYS_execve, WATCH_OPENING, note_execution, NONE, 0, FILE_EXECUTE },
    { SYS_execveat, WATCH_OPENING, note_execution, 0, 1, FILE_EXECUTE },
    { SYS_connect, WATCH_OPENING, .note = note_connection },
    { SYS_io_uring_setup, WATCH_OPENING, .note = note_ring },
    { SYS_chroot, WATCH_OPENING, .note = note_new_root },
    { SYS_mount, WATCH_OPENING, .note = note_new_root },
    { SYS_move_mount, WATCH_OPENING, .note = note_new_root },
    { SYS_setns, WATCH_OPENING, .note = note_new_root },
    /* A C library makes this call as it starts, so that even a program that opens nothing is seen. */
    { SYS_set_tid_address, .level = WATCH_EVERY_PATH },
    { SYS_getdents64, WATCH_EVERY_PATH, note_path, 0, NONE, FILE_LIST },
    { SYS_newfstatat, WATCH_EVERY_PATH, note_path, 0, 1, 0 },
    { SYS_statx, WATCH_EVERY_PATH, note_path, 0, 1, 0 },
    { SYS_faccessat, WATCH_EVERY_PATH, note_path, 0, 1, 0 },
    { SYS_faccessat2, WATCH_EVERY_PATH, note_path, 0, 1, 0 },
    { SYS_readlinkat, WATCH_EVERY_PATH, note_path, 0, 1, 0 },
    { SYS_mkdirat, WATCH_EVERY_PATH, note_path, 0, 1, 0 },
    { SYS_mknodat, WATCH_EVERY_PATH, note_path, 0, 1, 0 },
    { SYS_symlinkat, WATCH_EVERY_PATH, note_path, 1, 2, 0 },
    { SYS_utimensat, WATCH_EVERY_PATH, note_path, 0, 1, 0 },
    { SYS_fchmodat, WATCH_EVERY_PATH, note_path, 0, 1, 0 },
    { FCHMODAT2, WATCH_EVERY_PATH, note_path, 0, 1, 0 },
    { SYS_chdir, WATCH_EVERY_PATH, note_path, NONE, 0, 0 },
    { SYS_statfs, WATCH_EVERY_PATH, note_path, NONE, 0, 0 },
    { SYS_truncate, WATCH_EVERY_PATH, note_path, NONE, 0, FILE_ALTER },
    { SYS_unlinkat, WATCH_EVERY_PATH, note_path, 0, 1, FILE_ALTER },
    { SYS_linkat, WATCH_EVERY_PATH, note_two_paths, 0, 1, FILE_ALTER },
    { SYS_renameat2, WATCH_EVERY_PATH, note_two_paths, 0, 1, FILE_ALTER },
#ifdef SYS_renameat
    { SYS_renameat, WATCH_EVERY_PATH, note_two_paths, 0, 1, FILE_ALTER },
#endif
#ifdef SYS_open /* Newer architectures have none of these. */
    { SYS_open, WATCH_OPENING, note_opening, NONE, 0, 0 },
    { SYS_creat, WATCH_EVERY_PATH, note_path, NONE, 0, FILE_ALTER | FILE_REPLACE },
    { SYS_getdents, WATCH_EVERY_PATH, note_path, 0, NONE, FILE_LIST },
    { SYS_stat, WATCH_EVERY_PATH, note_path, NONE, 0, 0 },
    { SYS_lstat, WATCH_EVERY_PATH, note_path, NONE, 0, 0 },
    { SYS_access, WATCH_EVERY_PATH, note_path, NONE, 0, 0 },
    { SYS_readlink, WATCH_EVERY_PATH, note_path, NONE, 0, 0 },
    { SYS_mkdir, WATCH_EVERY_PATH, note_path, NONE, 0, 0 },
    { SYS_symlink, WATCH_EVERY_PATH, note_path, NONE, 1, 0 },
    { SYS_chmod, WATCH_EVERY_PATH, note_path, NONE, 0, 0 },
    { SYS_rmdir, WATCH_EVERY_PATH, note_path, NONE, 0, FILE_ALTER },
    { SYS_unlink, WATCH_EVERY_PATH, note_path, NONE, 0, FILE_ALTER },
    { SYS_link, WATCH_EVERY_PATH, note_two_paths, NONE, 0, FILE_ALTER },
    { SYS_rename, WATCH_EVERY_PATH, note_two_paths, NONE, 0, FILE_ALTER },
#endif
};

/* The filter does not ask for the architecture. Another's common calls have some of these numbers, and so give it away.
 */
int file_watch_start(WatchLevel level)
{
    enum { COUNT = G_N_ELEMENTS(calls) };
    struct sock_filter steps[COUNT + 3] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        [COUNT + 1] = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_USER_NOTIF),
    };
    for (unsigned i = 0; i < COUNT; i++)
        steps[i + 1] = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, (unsigned)calls[i].number,
                                                    calls[i].level <= level ? (unsigned char)(COUNT - i) : 0, 0);
    /* Before Linux 5.16 a filter also turns on defences against speculation, which slow all code. */
    unsigned flags = SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    return (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &(struct sock_fprog){ COUNT + 3, steps });
}

FileWatch *file_watch_new(int descriptor, FileTrace *trace)
{
    return g_memdup2(&(FileWatch){ descriptor, trace, .executing = g_hash_table_new(NULL, NULL) }, sizeof(FileWatch));
}

void file_watch_free(FileWatch *watch)
{
    close(watch->descriptor);
    g_hash_table_unref(watch->executing);
    g_free(watch);
}

int file_watch_descriptor(const FileWatch *watch)
{
    return watch ? watch->descriptor : -1;
}

static void note_call(FileWatch *watch, const Waiting *waiting)
{
    watch->trace->calls++;
    watch->architecture = watch->architecture ? watch->architecture : waiting->data.arch;
    if (waiting->data.arch != watch->architecture) {
        watch->trace->gap = "runs a program for another kind of processor";
        return;
    }
    if (g_hash_table_remove(watch->executing, GUINT_TO_POINTER(waiting->pid)))
        note_mapped_files(watch, (pid_t)waiting->pid);
    for (const Call *call = calls; call < calls + G_N_ELEMENTS(calls); call++)
        if (call->number == waiting->data.nr && call->note)
            call->note(watch, waiting, call);
}

bool file_watch_answer(FileWatch *watch)
{
    Waiting waiting = { 0 };
    /* ENOENT is a caller that has been killed or interrupted meanwhile. */
    if (ioctl(watch->descriptor, SECCOMP_IOCTL_NOTIF_RECV, &waiting) != 0)
        return errno == ENOENT || errno == EINTR;
    note_call(watch, &waiting);
    struct seccomp_notif_resp answer = { .id = waiting.id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE };
    return ioctl(watch->descriptor, SECCOMP_IOCTL_NOTIF_SEND, &answer) == 0 || errno == ENOENT;
}
