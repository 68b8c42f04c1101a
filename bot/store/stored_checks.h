/* The answers of `history --confirm`, each in a file under checks/ (docs/history.md). */
#pragma once

#include "bot/store/store.h"

/* The Checks, oldest first. A damaged file is skipped, and its change can be measured again. */
GPtrArray *stored_checks_load(Store *store, GError **error);

/* Pushes like store_save. */
bool stored_checks_save(Store *store, const GPtrArray *checks, GError **error);
