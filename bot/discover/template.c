#include "bot/discover/template.h"

#include <stdbool.h>

char *template_fill_list(const char *template, va_list pairs)
{
    GString *text = g_string_new(template);
    for (const char *placeholder; (placeholder = va_arg(pairs, const char *));)
        g_string_replace(text, placeholder, va_arg(pairs, const char *), 0);
    return g_string_free(text, false);
}

char *template_fill(const char *template, ...)
{
    va_list pairs;
    va_start(pairs, template);
    char *text = template_fill_list(template, pairs);
    va_end(pairs);
    return text;
}
