/* The history that github-action-benchmark keeps: its data.js, or the same as JSON. */
#pragma once

#include "bot/store/stored_run.h"

bool is_action_history(const char *text);

/* Calls `take` with each run in turn; it may change the run, which lives until it returns. A run has one suite, named
 * as the action's `name` input. Errors are INPUT_ERRORs that start with the line. */
typedef void (*RunTaker)(StoredRun *run, void *data);
bool action_history_read(const GString *text, RunTaker take, void *data, GError **error);
