/* The folders under XDG_CACHE_HOME in which checkouts are kept: one for each project, used by one run at a time. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { CACHE_DEFAULT_MIB = 4096 }; /* of all projects together, unless BENCHBOT_CACHE_MIB says otherwise */

typedef struct {
    char *folder; /* a real path, the same in every run */
    int lock;
    guint64 limit_bytes;
} Cache;

/* Takes the folder of the project at that path. `purpose` tells apart folders that one run holds at once. Fails when
 * another run has it. */
Cache *cache_open(const char *project, const char *purpose, GError **error);

/* Removes the folders that were used longest ago, this one last, until the rest fit the limit. Those in use stay. */
void cache_close(Cache *cache);
