/* `history --confirm`: measuring both sides of the listed changes. */
#pragma once

#include "bot/commands/options.h"
#include "report/history/history.h"

/* Takes the newest changes first, for as long as the budget lasts. It stores each answer, and applies it to `history`.
 */
bool history_confirm(History *history, Store *store, const Options *options, GError **error);
