/* A summarised report as text. Every string in it is taken to be untrusted. */
#pragma once

#include "report/model/report.h"

enum { COMMENT_MAX_BYTES = 65536, JOB_SUMMARY_MAX_BYTES = 1024 * 1024 };

/* At most `max_bytes` long. When something had to go, it says what, and points to Report.run_url. */
char *render_markdown(const Report *report, size_t max_bytes);

/* The same in parts, none of which depends on what is accepted: for a comment that changes after it is posted. */
typedef struct {
    Headline sign;
    char *headline;       /* Markdown */
    char *plain_headline; /* holds nothing untrusted */
    char *opening;        /* what is unfolded, below the heading */
    char *folds;          /* all the rest, with the footer */
} CommentParts;

/* Together they are about `max_bytes` long at most. */
CommentParts render_comment_parts(const Report *report, size_t max_bytes);
void comment_parts_clear(CommentParts *parts);

/* The emoji that starts the heading. */
const char *render_sign(Headline sign);

/* The verdict and its counts as one line of plain text, holding nothing untrusted: "1 of 48 benchmarks is slower". */
char *render_headline(const Report *report);

/* A differential flame graph of each profiled benchmark, as one page that loads nothing else. */
char *render_flame_graphs(const Report *report);

/* An aligned table. `width` is the terminal's, or 0 for no limit. */
char *render_terminal(const Report *report, bool colour, unsigned width);
