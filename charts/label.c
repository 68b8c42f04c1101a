#include "charts/label.h"

#include <string.h>

static unsigned width_at(const char *text)
{
    if ((unsigned char)*text < 0x80)
        return 1;
    gunichar character = g_utf8_get_char(text);
    return g_unichar_iszerowidth(character) ? 0 : g_unichar_iswide(character) ? 2 : 1;
}

unsigned label_width(const char *text, size_t length)
{
    unsigned width = 0;
    for (const char *c = text; c < text + length; c = g_utf8_next_char(c))
        width += width_at(c);
    return width;
}

char *label_shorten(const char *text, unsigned width)
{
    size_t length = strlen(text);
    if (label_width(text, length) <= width)
        return g_strdup(text);

    const char *cut = text, *resume = text + length;
    unsigned used = 1;
    for (; used + width_at(cut) <= (width + 1) / 2; cut = g_utf8_next_char(cut))
        used += width_at(cut);
    for (; used + width_at(g_utf8_prev_char(resume)) <= width; resume = g_utf8_prev_char(resume))
        used += width_at(g_utf8_prev_char(resume));
    return g_strdup_printf("%.*s…%s", (int)(cut - text), text, resume);
}
