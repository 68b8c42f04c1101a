/* One file on its way to being a StoredRun. It is parsed on another thread while the next ones are read. */
#pragma once

#include "bot/store/backend.h"
#include "bot/store/stored_run.h"

typedef struct {
    GString *text; /* NULL when the file could not be read */
    GThread *parser;
    StoredRun *run; /* these two are the outcome, after loading_wait */
    GError *failure;
} Loading;

/* Reads the file, and starts parsing it. `loading` must be zeroed, and must not move until it is cleared. */
void loading_start(Loading *loading, StoreBackend *backend, const char *path);

void loading_wait(Loading *loading);

/* Waits, frees what is left in it, and zeroes it. */
void loading_clear(Loading *loading);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Loading, loading_clear)
