/* Every reader, by detection and by name, and what is written from its results. */
#include <stdlib.h>
#include <string.h>

#include "report/formats/format.h"
#include "tests/fuzz/fuzz.h"

static void require_round_trip(const ResultSet *results)
{
    g_autofree char *json = format_write_json(results);
    g_autoptr(GString) written = g_string_new(json);
    g_autoptr(ResultSet) again = result_set_new();
    g_autoptr(GError) error = NULL;
    if (!g_utf8_validate(json, -1, NULL))
        g_error("the results are not UTF-8: %s", json);
    if (!format_read(written, "written", &(ReadSettings){ .format = "json" }, again, &error) &&
        !strstr(error->message, "the limit"))
        g_error("%s: %s", error->message, json);
}

static void read_with(const GString *text, const ReadSettings *settings)
{
    g_autoptr(ResultSet) results = result_set_new();
    g_autoptr(GError) error = NULL;
    if (format_read(text, "input", settings, results, &error))
        require_round_trip(results);
    else if (!error || !g_utf8_validate(error->message, -1, NULL))
        abort();
}

static const GPtrArray *patterns(void)
{
    static Pattern every = { .group = (char *)"$1" },
                   last = { .name = (char *)"${key}", .take = TAKE_LAST, .scale = 2 };
    static GPtrArray *list;
    if (!list) {
        every.match = pattern_compile("^(?<name>\\S+) (?<size>\\w*) +(?<value>[\\d.,]+) (?<unit>\\S*)", NULL);
        last.match = pattern_compile("(?<key>\\w++)=(\\S*)", NULL);
        list = g_ptr_array_new();
        g_ptr_array_add(list, &every);
        g_ptr_array_add(list, &last);
    }
    return list;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *name[] = { "name", "unit", NULL }, *params[] = { "status", NULL };
    static const Columns columns = { .name = (char **)name, .params = (char **)params };
    g_autoptr(GString) text = fuzz_text(data, size);
    read_with(text, &(ReadSettings){ .root = "/home/ci/shop" });
    if (size % 4 == 0)
        read_with(text, &(ReadSettings){ .patterns = patterns(), .decimal = ',' });
    if (size % 4 == 1)
        read_with(text, &(ReadSettings){ .columns = &columns, .unit = "ms" });
    if (size % 4 == 2)
        read_with(text, &(ReadSettings){ .format = format_names()[size / 4 % g_strv_length((char **)format_names())] });
    return 0;
}
