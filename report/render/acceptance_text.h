/* The comment's lines on accepted regressions. They follow its heading, where no untrusted text can stand, so that they
 * can be replaced in a comment that has been posted. */
#pragma once

#include "report/render/outline.h"
#include "report/render/writer.h"

typedef struct {
    const char *name; /* of the benchmark; may be NULL */
    const Acceptance *acceptance;
    bool has_ratio; /* see row_slowdown */
} AcceptedRow;

/* A paragraph for each of the first few people and reasons. */
void append_acceptances(GString *out, const Outline *outline);

/* How to accept, if the report is of a pull request and has a regression that is open. */
void append_invitation(GString *out, const Report *report);

/* `markdown` brought up to date for `accepted`, an array of AcceptedRow. `open` regressions are still not accepted. */
char *markdown_with_acceptances(const char *markdown, const GArray *accepted, unsigned open);

/* "; 2 accepted", or "; accepted" when no regression is `open`. */
void write_accepted_count(Writer writer, unsigned accepted, unsigned open);
