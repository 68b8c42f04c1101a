/* Seeing which files a child and all its descendants use, whatever language they are in.
 *
 * A seccomp filter pauses each such call until we have read its path. That needs Linux 5.5 and no privilege, but it
 * slows those calls, and keeps programs such as sudo from gaining any. */
#pragma once

#include "bot/process/file_trace.h"

typedef enum {
    WATCH_NOTHING,
    WATCH_OPENING,    /* the calls that open or execute a file, and those after which files may be used unseen */
    WATCH_EVERY_PATH, /* also those that look for, list or alter one, which are many more */
} WatchLevel;

/* From here on, the calling thread and all that it starts are watched. Returns the descriptor on which their calls
 * wait, or -1 where the system does not allow it. */
int file_watch_start(WatchLevel level);

typedef struct FileWatch FileWatch;

/* Takes that descriptor. What the calls touch goes into `trace`, which must outlive the watch. */
FileWatch *file_watch_new(int descriptor, FileTrace *trace);

/* The calls that are left then fail. */
void file_watch_free(FileWatch *watch);

/* Readable while a call waits. NULL gives -1. */
int file_watch_descriptor(const FileWatch *watch);

/* Lets one waiting call go on. False when the watch is of no more use. */
bool file_watch_answer(FileWatch *watch);
