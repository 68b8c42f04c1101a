#include "report/formats/readers/rust_panic.h"

#include <glib.h>
#include <string.h>

/* "panicked at src/lib.rs:3:5:", with the message on that line or the next. */
char *rust_panic_message(const char *text)
{
    size_t length = strcspn(text, "\n");
    g_autofree char *place = g_strchomp(g_strndup(text, length));
    if (!g_str_has_suffix(place, ":") || !text[length])
        return g_steal_pointer(&place);
    const char *message = text + length + strspn(text + length, "\n");
    return g_strchomp(g_strdup_printf("%s %.*s", place, (int)strcspn(message, "\n"), message));
}
