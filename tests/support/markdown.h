/* What a real Markdown parser, GitHub's own, makes of a comment. */
#pragma once

#include <glib.h>

/* What is wrong with `comment`, or NULL: a link other than `own_url`, markup that benchbot does not write, text outside
 * code that GitHub would act on, a hidden marker, a control character, or a fold that is not closed. */
char *markdown_fault(const char *comment, const char *own_url);

/* The text that a reader sees in each table cell. */
GPtrArray *markdown_cells(const char *comment);
