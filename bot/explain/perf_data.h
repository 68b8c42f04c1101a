/* Mending a recording of perf's before it is read.
 *
 * perf keeps a process's old mappings when it executes another program. A library that both have, such as the C library
 * of the shell that starts a benchmark, is then unwound from the wrong address in about half of all launches. */
#pragma once

#include <stddef.h>

/* In the bytes of a perf.data, disowns each mapping from before its process's last exec, and keeps a child that goes on
 * to exec from inheriting any. Bytes of another layout stay as they are. */
void perf_data_forget_old_mappings(char *bytes, size_t size);

/* The same in a file, if there is one. */
void perf_data_mend(const char *path);
