/* The `results` of a stored suite. Unlike the reader of the `json` format, this one takes only what was written here:
 * anything else is damage. */
#pragma once

#include "report/model/json.h"
#include "report/model/result.h"

/* It prints with one result on each line. */
cJSON *stored_results_to_json(const ResultSet *results);

ResultSet *stored_results_from_json(const cJSON *json, GError **error);
