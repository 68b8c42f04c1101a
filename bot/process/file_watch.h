/* Seeing which files a child and all its descendants open or execute, whatever language they are in.
 *
 * A seccomp filter pauses each such call until we have read its path. That needs Linux 5.5 and no privilege, but it
 * slows those calls, and keeps programs such as sudo from gaining any. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* From here on, the calling thread and all that it starts are watched. Returns the descriptor on which their calls
 * wait, or -1 where the system does not allow it. */
int file_watch_start(void);

/* Lets one waiting call go on. Adds the real path of a regular file that it reads to the set `paths`. False when the
 * descriptor is of no more use; closing it then fails the calls that are left. */
bool file_watch_answer(int descriptor, GHashTable *paths);
