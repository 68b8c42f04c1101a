#include "report/util/match.h"

#include <string.h>

#include "report/util/limits.h"

const GRegex *expression_regex(Expression *expression)
{
    /* Not G_REGEX_RAW, under which \s also matches the last byte of "à". */
    if (!expression->regex)
        expression->regex = g_regex_new(expression->source, 0, 0, NULL);
    return expression->regex;
}

bool line_is_short(const char *line)
{
    return strnlen(line, LIMIT_NAME_BYTES) < LIMIT_NAME_BYTES;
}

char **expression_match(Expression *expression, const char *line)
{
    const GRegex *regex = expression_regex(expression);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, line, 0, &match))
        return NULL;
    int count = g_regex_get_capture_count(regex) + 1;
    char **groups = g_new0(char *, (size_t)count + 1);
    for (int i = 0; i < count; i++)
        groups[i] = i < g_match_info_get_match_count(match) ? g_match_info_fetch(match, i) : g_strdup("");
    return groups;
}
