/* An analysed history's changes, for programs. */
#pragma once

#include "report/history/history.h"
#include "report/util/json.h"

/* The command line that looks for the commit behind a change; NULL when there is none. */
typedef char *(*BisectLine)(const Series *series, const Change *change);

char *history_to_json(const History *history, BisectLine bisect_line);

/* Adds to a JSON object the members that say what the series measures. */
void series_describe(const Series *series, cJSON *json);

/* A new object with what is known of a change, but for the points that it lies between. */
cJSON *change_describe(const Series *series, const Change *change, BisectLine bisect_line);

/* "regressed" or "improved". */
const char *change_verdict(const Change *change);

/* In UTC, in the format of g_date_time_format. */
char *point_time_text(const Point *point, const char *format);
