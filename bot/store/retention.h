/* Which stored runs are kept. */
#pragma once

#include "bot/store/store.h"

typedef struct {
    const char *name, *platform; /* NULL: all */
    unsigned keep;               /* the newest of each name, platform, kind of machine, suite and method */
    GTimeSpan age;               /* and all that are younger */
} Retention;

/* Removes the others. Counts them, and the runs that it looked at. */
bool store_prune(Store *store, const Retention *retention, unsigned *removed, unsigned *total, GError **error);
