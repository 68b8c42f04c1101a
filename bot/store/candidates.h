/* The stored runs of one name, and which of them could serve a suite. Only one file of each kind is opened to tell. */
#pragma once

#include "bot/store/store.h"

typedef struct {
    GPtrArray *entries; /* oldest first */
    GPtrArray *samples; /* Entry: the newest sound one of each kind, loaded; newest first */
} Catalogue;

bool catalogue_init(Catalogue *catalogue, Store *store, const char *name, GError **error);
void catalogue_clear(Catalogue *catalogue);

/* Where the runs are to come from. Each string may be NULL. */
typedef struct {
    const char *platform;
    const char *machine;
    const char *method; /* no other will do */
} Setting;

/* Whether a run may stand for one on `platform`: it has that label, or one of the two has none. */
bool platform_serves(const StoredRun *run, const char *platform);

/* The Entries that hold `suite`, oldest first, all from the one setting that is closest to `wanted`. */
GPtrArray *catalogue_candidates(const Catalogue *catalogue, const char *suite, Setting wanted);
