/* The comment's lines on accepted regressions. They can be replaced in a comment that has been posted. */
#pragma once

#include "report/render/outline.h"
#include "report/render/writer.h"

typedef struct {
    const char *name; /* of the benchmark; may be NULL */
    const Acceptance *acceptance;
    bool has_ratio; /* see row_slowdown */
} AcceptedRow;

/* A paragraph for each of the first few people and reasons among `accepted`, an array of AcceptedRow. Then, with
 * `invites`, how to accept the rest. The whole stands between two hidden marks. */
void append_acceptances(GString *out, const GArray *accepted, bool invites);

/* The same for a report. Without a regression, nothing. */
void append_report_acceptances(GString *out, const Outline *outline);

/* `markdown` with that part and its heading brought up to date. `open` regressions are still not accepted. */
char *markdown_with_acceptances(const char *markdown, const GArray *accepted, unsigned open);

/* "; 2 accepted", or "; accepted" when no regression is `open`. */
void write_accepted_count(Writer writer, unsigned accepted, unsigned open);
