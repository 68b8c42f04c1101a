/* Console output that was copied off a web page has no-break spaces among its padding. */
#pragma once

#include <glib.h>
#include <string.h>

/* `line` with plain spaces in their place. When that takes a copy, it goes to *copy, which the caller frees. */
static inline const char *line_with_plain_spaces(const char *line, char **copy)
{
    if (!strstr(line, "\u00a0"))
        return line;
    GString *plain = g_string_new(line);
    g_string_replace(plain, "\u00a0", " ", 0);
    return *copy = g_strchomp(g_string_free(plain, false));
}
