/* The comment's building blocks. Each starts at the start of a line, and ends with a blank one. */
#pragma once

#include "report/render/table.h"

#define markdown_writer(out) ((Writer){ (out), DIALECT_MARKDOWN })

/* Starts a folded section, and returns the writer of its title; fold_body ends the title. */
Writer fold_start(GString *out);
void fold_body(GString *out);
void fold_end(GString *out);

/* Appends a table of at most `max_rows` of `rows`, in their order, unless `out` would grow beyond `max_length`.
 * The smallest changes give way first, and a last line counts them. `group` is as for table_new. Returns how many rows
 * are shown; with none, it appends nothing. */
unsigned append_table(GString *out, const Outline *outline, const GPtrArray *rows, const char *group, unsigned max_rows,
                      size_t max_length);

/* A sweep's geomean for each value of each parameter; nothing when there are no slices. */
void append_slices(GString *out, const GPtrArray *slices);

/* A table of `open`, and one of `rest` in a fold titled "N more WHAT". Either may be empty. Returns the rows shown. */
unsigned append_open_and_folded(GString *out, const Outline *outline, const GPtrArray *open, const GPtrArray *rest,
                                const char *what, size_t max_length);

/* The same with the first `open_count` of `rows` open. */
unsigned append_list(GString *out, const Outline *outline, const GPtrArray *rows, unsigned open_count, const char *what,
                     size_t max_length);
