/* Reports made up for tests of rendering, with no measuring or judging behind them. */
#pragma once

#include "report/model/report.h"
#include "report/util/text.h"
#include "tests/support/testing.h"

/* Of pull request 12, with commits and one suite, "bench". It has no rows, and is yet to be summarised. */
Report *sample_report(void);

/* A primary row of "bench" in the group that `name` starts with. It is flagged when the sides differ by over 2%, and
 * added or removed when a side is NAN. */
Row *sample_row(Report *report, const char *name, const char *unit, double base, double head);

/* The same for a point of a sweep, whose `settings` are like "T=I8/size=2^20". */
Row *sample_sweep_row(Report *report, const char *family, const char *settings, double base, double head);

/* A row that has a value on the baseline, and that status on the head. */
Row *sample_row_with_status(Report *report, const char *name, ResultStatus status, const char *reason);

/* Text full of what Markdown, HTML, mermaid, terminals and GitHub act on. */
char *hostile_text(GRand *random);

/* A summarised report of a random shape in which every free string is hostile_text. */
Report *hostile_report(GRand *random);

/* Replaces an owned string with a copy of `text`. */
void set_text(char **target, const char *text);
