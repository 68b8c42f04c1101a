#include "bot/harness/filters.h"

#include <string.h>

char *filter_escape(const char *text, const char *special)
{
    GString *escaped = g_string_new(NULL);
    for (; *text; text++)
        g_string_append_c(g_string_append(escaped, strchr(special, *text) ? "\\" : ""), *text);
    return g_string_free(escaped, false);
}

/* POSIX leaves an escaped "]" or "}" undefined, and C++ libraries refuse them. */
char *filter_literal(const char *text)
{
    return filter_escape(text, "\\.[(){*+?^$|");
}

char *filter_join(const GPtrArray *selectors, char *(*spell)(const char *selector), const char *separator)
{
    GString *filter = g_string_new(NULL);
    for (unsigned i = 0; i < selectors->len; i++) {
        g_autofree char *part = spell(selectors->pdata[i]);
        g_string_append(g_string_append(filter, i > 0 ? separator : ""), part);
    }
    return g_string_free(filter, false);
}

char *filter_of_names(const GPtrArray *selectors)
{
    g_autofree char *choices = filter_join(selectors, filter_literal, "|");
    return g_strconcat("^(", choices, ")$", NULL);
}
