/* From judged rows to groups, geomeans and the report's own verdict. */
#pragma once

#include "report/model/report.h"

/* Of the primary `rows` that are positive on both sides. It has an interval when most of them do.
 * Needs only what a saved report holds. */
Geomean geomean_of(const GPtrArray *rows);

/* Derives the groups, the geomeans and the verdict from the rows and suites, replacing any it had. */
void report_summarise(Report *report);
