/* An analysed history's changes, for people and for programs. */
#pragma once

#include "report/history/history.h"
#include "report/util/json.h"

char *history_to_text(const History *history);
char *history_to_json(const History *history);

/* Adds to a JSON object the members that say what the series measures. */
void series_describe(const Series *series, cJSON *json);
