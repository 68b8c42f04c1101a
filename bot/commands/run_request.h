/* From the options of `run` and `calibrate` to their request, in two steps. Between them the command finds the sources.
 */
#pragma once

#include "bot/commands/options.h"
#include "bot/run/request.h"

/* Checks the options that need no repository, starts catching interrupts, and starts the supervisor. */
bool run_request_init(RunRequest *request, const Options *options, GError **error);

/* Reads the configuration that goes with the sources. */
bool run_request_configure(RunRequest *request, const Options *options, GError **error);
