/* The readers' own regular expressions, each compiled on first use. They work on bytes. */
#pragma once

#include <glib.h>

/* To be declared static. */
typedef struct {
    const char *source;
    GRegex *regex;
} Expression;

const GRegex *expression_regex(Expression *expression);

/* NULL when `line` does not match. Else the match and then every group, one that took no part being "". */
char **expression_match(Expression *expression, const char *line);
