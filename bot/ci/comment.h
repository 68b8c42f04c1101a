/* The text of the one comment that a job keeps on a pull request. */
#pragma once

#include "report/model/report.h"

/* The report as it is posted: within the size limit, with the marker of the job `id`, which may be NULL. */
char *comment_text(const Report *report, const char *id);
