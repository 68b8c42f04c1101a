/* The subcommands of `baseline`. The first argument is the subcommand's own name. */
#pragma once

#include "bot/commands/options.h"

bool baseline_list(Store *store, const Options *options, GError **error);
bool baseline_import(Store *store, const Options *options, GError **error);
bool baseline_prune(Store *store, const Options *options, GError **error);
