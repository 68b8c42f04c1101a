#include "report/formats/readers/catch2.h"

void catch2_add(Source *source, const GPtrArray *path, Reading reading, double value)
{
    g_autoptr(GString) name = g_string_new(NULL);
    for (unsigned i = 0; i < path->len; i++)
        g_string_append_c(g_string_append(name, path->pdata[i]), '/');
    reading.name = g_string_append(name, reading.name)->str;
    reading.group = reading.selector = path->len > 0 ? path->pdata[0] : NULL;
    /* A generator runs the same benchmark on values that are not printed. */
    source_number_duplicate(source, &reading);
    source_add_value(source, reading, value);
}
