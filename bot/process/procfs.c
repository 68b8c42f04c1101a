#include "bot/process/procfs.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

typedef struct {
    pid_t id, parent, group, leader;
    char state;
    double children_ticks; /* of CPU time */
    bool has_threads;      /* besides its first, which may have ended */
} Task;

static bool read_task(const char *folder, const char *name, Task *task)
{
    enum { STATE = 1, PARENT, GROUP, SESSION, CHILDREN_USER = 14, CHILDREN_SYSTEM, THREADS = 18, REST };
    g_autofree char *path = g_build_filename(folder, name, "stat", NULL);
    g_autofree char *line = NULL;
    if (!g_ascii_isdigit(*name) || !g_file_get_contents(path, &line, NULL, NULL) || !strrchr(line, ')'))
        return false;
    /* "pid (name) state ...", where the name may hold anything. */
    g_auto(GStrv) fields = g_strsplit(strrchr(line, ')'), " ", REST + 1);
    if (g_strv_length(fields) <= REST)
        return false;
    *task = (Task){ atoi(name),
                    atoi(fields[PARENT]),
                    atoi(fields[GROUP]),
                    atoi(fields[SESSION]),
                    *fields[STATE],
                    g_ascii_strtod(fields[CHILDREN_USER], NULL) + g_ascii_strtod(fields[CHILDREN_SYSTEM], NULL),
                    .has_threads = atoi(fields[THREADS]) > 1 };
    return true;
}

/* The tasks in a folder such as /proc or /proc/PID/task. */
static GArray *read_tasks(const char *folder)
{
    GArray *tasks = g_array_new(false, false, sizeof(Task));
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    Task task;
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (read_task(folder, name, &task))
            g_array_append_val(tasks, task);
    return tasks;
}

static bool holds(const GArray *processes, pid_t process)
{
    for (unsigned i = 0; processes && i < processes->len; i++)
        if (g_array_index(processes, pid_t, i) == process)
            return true;
    return false;
}

GArray *procfs_family(pid_t root, const GArray *spared)
{
    GArray *living = g_array_new(false, false, sizeof(pid_t));
    g_autoptr(GHashTable) family = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) processes = read_tasks("/proc");
    for (bool grew = true; grew;) {
        grew = false;
        for (unsigned i = 0; i < processes->len; i++) {
            const Task *task = &g_array_index(processes, Task, i);
            bool belongs =
                task->id == root || task->group == root || g_hash_table_contains(family, GINT_TO_POINTER(task->parent));
            if (!belongs || holds(spared, task->id) || !g_hash_table_add(family, GINT_TO_POINTER(task->id)))
                continue;
            grew = true;
            if (task->state != 'Z' || task->has_threads)
                g_array_append_val(living, task->id);
        }
    }
    return living;
}

Usage procfs_usage(const GArray *processes)
{
    Usage usage = { 0 };
    for (unsigned i = 0; i < processes->len; i++) {
        pid_t process = g_array_index(processes, pid_t, i);
        g_autofree char *name = g_strdup_printf("%d", process), *path = g_strdup_printf("/proc/%d/status", process);
        /* The clock is far finer than the ticks in /proc. */
        clockid_t clock = 0;
        struct timespec time;
        if (clock_getcpuclockid(process, &clock) == 0 && clock_gettime(clock, &time) == 0)
            usage.cpu_ns += (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
        Task task;
        if (read_task("/proc", name, &task))
            usage.cpu_ns += task.children_ticks * 1e9 / (double)sysconf(_SC_CLK_TCK);
        g_autofree char *status = NULL;
        const char *peak = g_file_get_contents(path, &status, NULL, NULL) ? strstr(status, "\nVmHWM:") : NULL;
        usage.peak_bytes += peak ? 1024 * g_ascii_strtod(strchr(peak, ':') + 1, NULL) : 0;
    }
    return usage;
}

ThreadCount procfs_count_threads(pid_t leader)
{
    ThreadCount count = { 0 };
    g_autoptr(GArray) processes = read_tasks("/proc");
    for (unsigned i = 0; i < processes->len; i++) {
        const Task *process = &g_array_index(processes, Task, i);
        if (process->leader != leader || process->id == leader)
            continue;
        g_autofree char *folder = g_strdup_printf("/proc/%d/task", process->id);
        g_autoptr(GArray) threads = read_tasks(folder);
        for (unsigned j = 0; j < threads->len; j++) {
            char state = g_array_index(threads, Task, j).state;
            count.living += state != 'Z' && state != 'X';
            count.runnable += state == 'R';
        }
    }
    return count;
}
