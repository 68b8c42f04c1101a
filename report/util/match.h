/* benchbot's own regular expressions, each compiled on first use. They work on bytes. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* To be declared static. */
typedef struct {
    const char *source;
    GRegex *regex;
} Expression;

const GRegex *expression_regex(Expression *expression);

/* Whether `line` is short enough for an expression that is tried afresh at each of its characters. */
bool line_is_short(const char *line);

/* NULL when `line` does not match. Else the match and then every group, one that took no part being "". */
char **expression_match(Expression *expression, const char *line);
