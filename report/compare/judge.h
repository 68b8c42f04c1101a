/* From measurements to a finished report. */
#pragma once

#include "report/compare/measurements.h"

/* Each suite is judged by its policy, and by the best evidence that it has: stored history, else paired rounds, else
 * samples. The report borrows nothing. */
Report *judge(const Measurements *all, double false_alarm_rate);

/* The Rows of one of its suites that decide or are watched, as they would be judged now. */
GPtrArray *judge_interim(const Measurements *all, const SuiteMeasurements *suite, double false_alarm_rate);
