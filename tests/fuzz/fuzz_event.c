/* The input is an event's name on one line, and then its payload. */
#include <string.h>

#include "github/event.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GString) text = fuzz_text(data, size);
    g_auto(GStrv) parts = g_strsplit(text->str, "\n", 2);
    g_auto(Event) event = { 0 };
    g_autoptr(GError) error = NULL;
    if (!parts[0] || !parts[1] || !event_parse(&event, parts[0], parts[1], "octo/demo", &error))
        return 0;
    g_assert(!event.pull.head.commit || strspn(event.pull.head.commit, "0123456789abcdef") == 40);
    g_assert(!event.words || g_utf8_validate(event.words, -1, NULL));
    return 0;
}
