#include "bot/discover/table_pattern.h"

#include "report/formats/format.h"
#include "report/util/text.h"

#define LINE_START "^\\W*(?<name>[A-Za-z].*?)[ \\t:=|]+(?<value>\\d[\\d.,]*) *(?<unit>"

/* Only units whose direction is beyond doubt. */
static const char *const candidates[] = {
    LINE_START "(?:ns|us|µs|ms|s)(?:/\\w+)?)(?!\\w)",
    LINE_START "(?:[num]?sec|seconds|(?:nano|micro|milli)s(?:econds)?)(?:/\\w+)?)\\b",
    LINE_START "\\w+/s(?:ec)?)\\b",
};

char **table_pattern_names(const char *pattern, const GString *output)
{
    static const double coarsest_step = 0.02;
    g_autoptr(GRegex) regex = pattern_compile(pattern, NULL);
    g_autoptr(GPtrArray) patterns = g_ptr_array_new();
    g_ptr_array_add(patterns, &(Pattern){ regex, .take = TAKE_NUMBERED, .scale = 1 });
    g_autoptr(ResultSet) set = result_set_new();
    if (!format_read(output, "the output", &(ReadSettings){ "regex", .patterns = patterns }, set, NULL))
        return NULL;
    g_auto(GStrv) names = NULL;
    bool has_digits = false;
    for (unsigned i = 0; i < set->results->len; i++) {
        const Result *result = set->results->pdata[i];
        if (result->samples->len == 0)
            return NULL;
        has_digits |= !(result->step > coarsest_step * g_array_index(result->samples, double, 0));
        strv_append(&names, result->name);
    }
    return has_digits ? g_steal_pointer(&names) : NULL;
}

TablePattern table_pattern_propose(const GString *output)
{
    TablePattern best = { 0 };
    for (size_t i = 0; i < G_N_ELEMENTS(candidates); i++) {
        g_auto(GStrv) names = table_pattern_names(candidates[i], output);
        if (names && (!best.names || g_strv_length(names) > g_strv_length(best.names))) {
            table_pattern_clear(&best);
            best = (TablePattern){ g_strdup(candidates[i]), g_steal_pointer(&names) };
        }
    }
    return best;
}

void table_pattern_clear(TablePattern *pattern)
{
    g_clear_pointer(&pattern->text, g_free);
    g_clear_pointer(&pattern->names, g_strfreev);
}
