/* The folders under XDG_CACHE_HOME in which builds are kept: one for each project, used by one run at a time. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { CACHE_DEFAULT_MIB = 4096 }; /* of all projects together, unless BENCHBOT_CACHE_MIB says otherwise */

/* Where its two builds go. */
#define CACHE_BASE "base"
#define CACHE_HEAD "head"

typedef struct {
    char *folder; /* a real path, the same in every run */
    char *tools;  /* a folder in it that each run starts empty */
    int lock;
    guint64 limit_bytes;
} Cache;

/* Takes the folder of the project at that path. `purpose` tells apart folders that one run holds at once. With `clean`,
 * it is emptied. Fails when another run has it. */
Cache *cache_open(const char *project, const char *purpose, bool clean, GError **error);

/* Removes the folders that were used longest ago, until the rest fit the limit. Those in use stay. If this one alone
 * is too large, it loses its head, and then its baseline. */
void cache_close(Cache *cache);
