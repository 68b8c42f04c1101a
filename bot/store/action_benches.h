/* One run's `benches` in github-action-benchmark's history, as benchbot would have read them from the harness. */
#pragma once

#include "report/model/result.h"
#include "report/util/json.h"

/* `tool_name` is the action's name for the harness; it may be NULL. */
ResultSet *action_benches_read(const cJSON *list, const char *tool_name, GError **error);
