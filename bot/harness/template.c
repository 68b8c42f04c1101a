#include "bot/harness/template.h"

#include <stdbool.h>

char *template_fill(const char *template, ...)
{
    GString *text = g_string_new(template);
    va_list pairs;
    va_start(pairs, template);
    for (const char *placeholder; (placeholder = va_arg(pairs, const char *));)
        g_string_replace(text, placeholder, va_arg(pairs, const char *), 0);
    va_end(pairs);
    return g_string_free(text, false);
}
