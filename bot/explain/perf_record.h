/* The command line of `perf record`, in a form that the kernel allows to a user who is not root. */
#pragma once

#include <stdbool.h>

typedef struct {
    bool has_frame_pointers; /* Go keeps them; other code has to be unwound from a copy of its stack */
    unsigned buffer_kib;     /* for each CPU, in locked memory */
} PerfRecord;

/* With the largest buffer that is of use. */
PerfRecord perf_record_new(bool has_frame_pointers);

/* Halves the buffer. False when a smaller one would be of no use. */
bool perf_record_shrink(PerfRecord *record);

/* Shell text, to be followed by the command to sample, which takes about `launch_s`. `output` is shell text too, and
 * may go on with further options. */
char *perf_record_command(const PerfRecord *record, double launch_s, const char *output);

/* A command that succeeds when both sides can record at once. It writes files into `folder`. */
char *perf_record_probe(const PerfRecord *record, const char *folder);
