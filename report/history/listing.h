/* An analysed history's changes, for people and for programs. */
#pragma once

#include "report/history/history.h"

char *history_to_text(const History *history);
char *history_to_json(const History *history);
