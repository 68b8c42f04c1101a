/* From judged rows to what the report says as a whole. */
#pragma once

#include "report/model/report.h"

/* Sets the report's derived members, replacing any that it had. */
void report_summarise(Report *report);
