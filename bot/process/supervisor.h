/* A small helper process that starts all children, and the temporary folder that they work in.
 *
 * It exists for two reasons: a child's peak memory includes that of its parent, and the helper outlives us. However we
 * end, it stops what is left of the children and removes the folder. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <sys/resource.h>
#include <sys/types.h>

#include "bot/process/file_watch.h"

/* The folder goes under TMPDIR, or else under RUNNER_TEMP: a runner's /tmp may be in memory, and have a quota.
 * To be called early, while this process is small and has no threads. A second call does nothing. */
bool supervisor_start(GError **error);

/* Returns once the children and the folder are gone. Does nothing unless it was started. */
void supervisor_stop(void);

/* The absolute path of `name` in the temporary folder. */
char *temp_path(const char *name);

typedef struct {
    const char *const *argv; /* the program is looked up in our PATH */
    const char *directory;
    char **env;
    double timeout_s; /* 0: none */
    bool pinned;      /* to `cpu` */
    unsigned cpu;
    bool keep_stdout;
    WatchLevel watch;
    bool count_threads;  /* costs CPU time, and counts those of every child that is running */
    bool has_exact_peak; /* of its memory; starting it then takes a millisecond more, which is not timed */
} ChildSpec;

enum { MAX_CHILDREN = 2 }; /* at once */

/* The rest is for child.c and keeper.c. The helper sends these on its SOCK_SEQPACKET socket. */
typedef enum {
    CHILD_WATCHED, /* comes first, with the descriptor from file_watch_start */
    CHILD_STARTED,
    CHILD_NOT_STARTED,
    CHILD_ENDED,
} ChildStage;

typedef struct {
    ChildStage stage;
    unsigned slot;
    pid_t pid;
    int status; /* from wait4, or the errno that kept it from starting */
    double wall_ns;
    struct rusage usage;
} ChildEvent;

int supervisor_socket(void);
pid_t supervisor_pid(void);

typedef enum {
    REQUEST_CHILD,  /* in the slot; the descriptors become its standard output and error */
    REQUEST_KEEPER, /* see keeper_process.h, whose socket and log they are */
    REQUEST_STOP,   /* by supervisor_request_stop */
} RequestKind;

/* `slot` is below MAX_CHILDREN. Sets errno when it fails. */
bool supervisor_request(RequestKind kind, unsigned slot, const ChildSpec *spec, int first_fd, int second_fd);

/* Has the child in `slot` ended, by processes_end. */
void supervisor_request_stop(unsigned slot);
