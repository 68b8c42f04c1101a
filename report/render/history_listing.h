/* An analysed history's changes, for people and for programs. */
#pragma once

#include "report/history/history.h"
#include "report/util/json.h"

/* Gives a line to print under a step, or NULL. */
typedef struct {
    char *(*line_for)(const Series *series, const Step *step, void *data);
    void *data;
} StepAdvice;

/* `advice` may be NULL. */
char *history_to_text(const History *history, const StepAdvice *advice);
char *history_to_json(const History *history);

/* Adds to a JSON object the members that say what the series measures. */
void series_describe(const Series *series, cJSON *json);
