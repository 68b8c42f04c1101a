/* An analysed history's changes, for people. */
#pragma once

#include "report/render/history_json.h"

char *history_to_text(const History *history, BisectLine bisect_line);
