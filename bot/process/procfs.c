#include "bot/process/procfs.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    pid_t id, parent, leader;
    char state;
} Task;

/* The tasks in a folder such as /proc or /proc/PID/task. */
static GArray *read_tasks(const char *folder)
{
    GArray *tasks = g_array_new(false, false, sizeof(Task));
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, "stat", NULL);
        g_autofree char *line = NULL;
        if (!g_ascii_isdigit(*name) || !g_file_get_contents(path, &line, NULL, NULL) || !strrchr(line, ')'))
            continue;
        /* "pid (name) state parent group session ...", where the name may hold anything. */
        g_auto(GStrv) fields = g_strsplit(strrchr(line, ')'), " ", 6);
        if (g_strv_length(fields) < 6)
            continue;
        Task task = { .id = atoi(name), .state = *fields[1], .parent = atoi(fields[2]), .leader = atoi(fields[4]) };
        g_array_append_val(tasks, task);
    }
    return tasks;
}

GArray *procfs_children(pid_t parent)
{
    GArray *children = g_array_new(false, false, sizeof(pid_t));
    g_autoptr(GArray) processes = read_tasks("/proc");
    for (unsigned i = 0; i < processes->len; i++)
        if (g_array_index(processes, Task, i).parent == parent)
            g_array_append_val(children, g_array_index(processes, Task, i).id);
    return children;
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
