/* How much the rows tell, and what would make them tell more. It needs only what a saved report holds. */
#pragma once

#include "report/model/report.h"

/* Sets the row's derived members. */
void row_assess(Row *row);

/* Sets `within`, `remedies`, `too_little_data` and `weak_evidence`, from assessed rows and the tally. */
void report_assess(Report *report);
