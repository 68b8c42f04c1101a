/* The `results` of a stored suite. Unlike the reader of the `json` format, this one takes only what was written here:
 * anything else is damage. */
#pragma once

#include "report/model/result.h"
#include "report/util/json.h"

/* It prints with one result on each line. */
cJSON *stored_results_to_json(const ResultSet *results);

/* Adds the array at the cursor to `results`. */
bool stored_results_read(JsonCursor *cursor, ResultSet *results, GError **error);
