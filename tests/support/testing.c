#include "tests/support/testing.h"

void fail_at(const char *file, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_printerr("%s\n", g_strdup_vprintf(format, arguments));
    va_end(arguments);
    _fail(file, line);
    abort();
}

void check_contains(const char *text, const char *part, bool wanted, const char *file, int line)
{
    if (!text || (strstr(text, part) != NULL) != wanted)
        fail_at(file, line, "'%s' should %sbe in:\n%s", part, wanted ? "" : "not ", text ? text : "(null)");
}

void check_near(double actual, double expected, double tolerance, const char *file, int line)
{
    if (actual == expected || (isnan(actual) && isnan(expected)))
        return;
    double error = fabs(actual - expected) / fmax(1, fmax(fabs(actual), fabs(expected)));
    if (!(error <= tolerance))
        fail_at(file, line, "%.17g is not near %.17g", actual, expected);
}

char *source_file_read(const char *relative_path)
{
    g_autofree char *path = g_build_filename(SOURCE_ROOT, relative_path, NULL);
    g_autoptr(GError) error = NULL;
    char *text = NULL;
    g_file_get_contents(path, &text, NULL, &error);
    assert_no_error(error);
    return text;
}

void check_golden(const char *name, const char *text, const char *file, int line)
{
    g_autofree char *relative = g_build_filename("tests", "golden", name, NULL);
    g_autofree char *path = g_build_filename(SOURCE_ROOT, relative, NULL);
    if (g_getenv("UPDATE_GOLDEN"))
        require(g_file_set_contents(path, text, -1, NULL));
    g_autofree char *golden = source_file_read(relative);
    if (strcmp(golden, text) != 0)
        fail_at(file, line, "%s differs; to accept this, run UPDATE_GOLDEN=1 scripts/test\n%s", relative, text);
}
