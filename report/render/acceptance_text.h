/* The comment's lines on accepted regressions, and on how to accept. */
#pragma once

#include "report/render/outline.h"
#include "report/render/writer.h"

typedef struct {
    const char *name; /* of the benchmark; may be NULL */
    const Acceptance *acceptance;
    bool has_ratio; /* see row_slowdown */
    unsigned count; /* of the regressions that it stands for: 1 if it has a name */
} AcceptedRow;

/* A paragraph for each of the first few people and reasons. `accepted` holds AcceptedRow. */
void append_acceptances(GString *out, const GArray *accepted);

/* The line to copy, unless no regression is `open`. With `all_is_a_name`, a regressed benchmark is called "all". */
void append_invitation(GString *out, unsigned open, bool all_is_a_name);

/* These two do that for the regressions of one report. Only a pull request's invites. */
void append_report_acceptances(GString *out, const Outline *outline);
void append_report_invitation(GString *out, const Outline *outline);

/* "; 2 accepted", or "; accepted" when no regression is `open`. */
void write_accepted_count(Writer writer, unsigned accepted, unsigned open);
