/* The store's runs as an analysed history. */
#pragma once

#include "bot/store/store.h"
#include "report/history/history.h"

/* `name` and `platform` may be NULL, for all. Where the nearest configuration says which metric of a suite decides, or
 * in which direction, that holds for its older runs too. */
History *stored_history_load(Store *store, const char *name, const char *platform, GError **error);
