#include "tests/support/reading.h"

#include "report/stats/summary.h"
#include "report/util/text.h"

static ResultSet *read_text(const char *text, const ReadSettings *settings, GError **error)
{
    g_autoptr(GString) clean = g_string_new(text);
    text_clean(clean);
    g_autoptr(ResultSet) results = result_set_new();
    if (!format_read(clean, "input", settings ? settings : &(ReadSettings){ 0 }, results, error))
        return NULL;
    return g_steal_pointer(&results);
}

static void describe_result(GString *out, const Result *result)
{
    g_string_append(out, result->name);
    if (result->metric)
        g_string_append_printf(out, " [%s]", result->metric);
    if (result->status != STATUS_OK) {
        g_string_append_printf(out, ": %s (%s)\n", status_names[result->status], result->reason ? result->reason : "");
        return;
    }
    g_string_append_printf(out, " = %.10g%s%s", result_median(result), *result->unit ? " " : "", result->unit);
    if (result->spread > 0)
        g_string_append_printf(out, " ±%.3g%%", 100 * result->spread);
    if (result->samples->len > 1)
        g_string_append_printf(out, " x%u", result->samples->len);
    g_string_append(out, result->better == BETTER_HIGHER ? " higher\n" : "\n");
}

char *reading_describe(const char *text, const ReadSettings *settings)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ResultSet) results = read_text(text, settings, &error);
    if (!results)
        return g_strconcat("error: ", error->message, NULL);
    GString *out = g_string_new(NULL);
    for (unsigned i = 0; i < results->results->len; i++)
        describe_result(out, g_ptr_array_index(results->results, i));
    for (unsigned i = 0; i < results->warnings->len; i++)
        g_string_append_printf(out, "warning: %s\n", (const char *)g_ptr_array_index(results->warnings, i));
    return g_string_free(out, false);
}

ResultSet *reading_results(const char *text, const ReadSettings *settings)
{
    g_autoptr(GError) error = NULL;
    ResultSet *results = read_text(text, settings, &error);
    assert_no_error(error);
    return results;
}

void check_reading(const char *text, const ReadSettings *settings, const char *expected, bool is_whole,
                   const char *file, int line)
{
    g_autofree char *actual = reading_describe(text, settings);
    if (is_whole ? strcmp(actual, expected) != 0 : !strstr(actual, expected))
        fail_at(file, line, "expected:\n%s\nbut read:\n%.2000s\nfrom:\n%.400s", expected, actual, text);
}

char *text_with(const char *text, const char *old, const char *replacement)
{
    GString *changed = g_string_new(text);
    g_string_replace(changed, old, replacement, 0);
    return g_string_free(changed, false);
}
