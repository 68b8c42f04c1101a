/* Reports that `--json` saved, which may come from a fork's job and so are not trusted. */
#pragma once

#include "report/model/report.h"

/* The JSON report, never cut. */
char *saved_report_text(const Report *report);

/* `text` is valid UTF-8. The groups, geomeans and verdict are derived again, whatever it says of them.
 * Its run_url is a plain address, but of any site: replace it before posting a stranger's report. */
Report *saved_report_parse(const char *text, GError **error);

/* The same from a file. Errors name `path`. */
Report *saved_report_load(const char *path, GError **error);

/* One report from the shards or platforms in `reports`, which holds at least one and is fit only for freeing
 * afterwards. A report given twice counts once, and of two runs of one shard the later counts. A shard that is missing
 * fails the result. Refuses reports of different commits or pull requests, and two results for one benchmark. */
Report *saved_reports_merge(GPtrArray *reports, GError **error);

/* Makes it the report of the job that posts it. `job_failed` is whether a measuring job ended badly for a reason that
 * the report does not show. */
void saved_report_adopt(Report *report, const RunContext *context, bool job_failed);
