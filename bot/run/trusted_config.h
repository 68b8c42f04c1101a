/* The configuration of a run: the head's file, but with the keys that bear on a verdict from the target branch's. */
#pragma once

#include "bot/config/config.h"
#include "bot/git/sources.h"
#include "report/model/report.h"

/* Keeps the suites that were asked for, and of those the context's shard. Adds sentences to `warnings`. */
Config *trusted_config_load(const Sources *sources, const ConfigRequest *request, const RunContext *context,
                            GPtrArray *warnings, GError **error);
