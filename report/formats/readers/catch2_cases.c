#include "report/formats/readers/catch2_cases.h"

Catch2Cases catch2_cases_init(Source *source)
{
    return (Catch2Cases){ source, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) };
}

void catch2_cases_clear(Catch2Cases *cases)
{
    g_hash_table_unref(cases->seen);
}

void catch2_start_run(Catch2Cases *cases)
{
    g_hash_table_remove_all(cases->seen);
}

void catch2_add(Catch2Cases *cases, const GPtrArray *path, Reading reading, double value)
{
    g_autoptr(GString) name = g_string_new(NULL);
    for (unsigned i = 0; i < path->len; i++)
        g_string_append_c(g_string_append(name, path->pdata[i]), '/');
    g_string_append(name, reading.name);
    unsigned occurrence = GPOINTER_TO_UINT(g_hash_table_lookup(cases->seen, name->str)) + 1;
    g_hash_table_insert(cases->seen, g_strdup(name->str), GUINT_TO_POINTER(occurrence));
    g_autofree char *instance = g_strdup_printf("%u", occurrence);

    reading.name = name->str;
    reading.group = path->len > 0 ? path->pdata[0] : NULL;
    reading.instance = instance;
    source_add_value(cases->source, reading, value);
}
