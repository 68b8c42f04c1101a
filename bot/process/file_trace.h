/* The paths that a watched child touched, and what stood at each before it did. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <sys/types.h>

/* Flags. A path with none was only looked for, or lay on the way to another. */
typedef enum {
    FILE_READ = 1,
    FILE_EXECUTE = 2,
    FILE_LIST = 4,
    FILE_ALTER = 8,
    FILE_REPLACE = 16, /* whatever it held is dropped unread */
} FileAccess;

typedef struct {
    unsigned accesses;
    mode_t mode;       /* before the first access; 0 when nothing was there, or that access replaced it */
    gint64 changed_us; /* when that was last changed, by the clock of file_clock_us */
    char *listing;     /* a digest of the names that a folder held when it was first listed; else NULL */
} FileUse;

typedef struct {
    GHashTable *uses; /* from each path, with no link before its last part, to its FileUse */
    GHashTable *read; /* the set of those that are regular files, and were read or executed */
    const char *gap;  /* static: how the child could have reached files unseen, such as "uses io_uring"; else NULL */
    size_t calls;     /* that were paused */
} FileTrace;

FileTrace *file_trace_new(void);
void file_trace_free(FileTrace *trace);

/* To be called before the process `pid` makes these accesses to the absolute `path`. Adds each folder and link on the
 * way too, but nothing in /proc or /sys. */
void file_trace_add(FileTrace *trace, pid_t pid, const char *path, unsigned accesses);
