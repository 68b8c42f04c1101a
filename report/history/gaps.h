/* Why a series has no value in some runs. */
#pragma once

#include "report/history/timeline.h"

/* Fills series->gaps. The timeline is in order. */
void gaps_find(Series *series, const Timeline *timeline);
