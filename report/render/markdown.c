#include "report/render/render.h"

char *render_markdown(const Report *report, size_t max_bytes)
{
    g_autofree char *headline = render_headline(report);
    GString *out = g_string_new(NULL);
    g_string_append_printf(out, "### Benchmarks: %s\n", headline);
    return g_string_free(g_string_truncate(out, max_bytes), false);
}
