/* A child's standard output and standard error, read without ever blocking or growing past a limit. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { STREAM_OUT, STREAM_ERR, STREAM_COUNT } Stream;

typedef struct {
    int fds[STREAM_COUNT]; /* our ends of the pipes; -1 once closed */
    GString *out;          /* NULL unless standard output is kept */
    GString *recent;       /* the end of both streams */
    size_t total_bytes;
    unsigned exceeded_mib; /* the limit that the output went past, or 0 */
} Capture;

/* Opens the pipes, and gives the caller the child's ends. Sets errno when it fails. Must be finished even then. */
bool capture_start(Capture *capture, bool keep_stdout, int child_fds[STREAM_COUNT]);

/* Takes in a piece of what the stream has ready. False when there was none. */
bool capture_read(Capture *capture, Stream stream);

/* The last lines of an open file, as capture_finish would give them. */
char *capture_file_tail(int file);

/* Takes in the rest and closes the pipes. Hands over standard output and the last lines of both streams, cleaned. */
void capture_finish(Capture *capture, GString **out, char **tail);
