#include "bot/measure/output.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bot/config/matrix.h"
#include "bot/measure/methods/method.h"
#include "bot/process/folders.h"
#include "report/formats/several_files.h"
#include "report/util/text.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(glob_t, globfree)

static void find_files(glob_t *found, const char *wanted, const char *directory)
{
    g_autoptr(GString) pattern = g_string_new(NULL);
    for (const char *c = directory; !g_path_is_absolute(wanted) && *c; c++)
        g_string_append_printf(pattern, "%s%c%s", strchr("\\*?[{", *c) ? "\\" : "", *c, c[1] ? "" : "/");
    g_string_append(pattern, wanted);
    glob(pattern->str, GLOB_BRACE, NULL, found);
}

/* A path that is absolute or holds ".." says outright where it leads, and names one file. */
static bool escapes_through_link(const char *path, const Suite *suite, const char *root)
{
    g_autofree char *folder = g_path_get_dirname(path), *real = realpath(folder, NULL);
    g_autofree char *spelled = g_canonicalize_filename(folder, NULL);
    bool is_inside = real && (g_str_equal(real, root) || path_below(real, root));
    return !is_inside && !g_path_is_absolute(suite->output) && g_strcmp0(real, spelled) != 0;
}

char *output_remove_files(const Suite *suite, const Script *script)
{
    g_auto(glob_t) found = { 0 };
    find_files(&found, suite->output, script->directory);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
            continue;
        if (escapes_through_link(path, suite, script->root))
            return g_strdup_printf("the output '%s' leads out of the checkout through a link, where benchbot deletes "
                                   "nothing; have the suite write it inside the checkout",
                                   suite->output);
        if (unlink(path) != 0)
            return g_strdup_printf("an old '%s' is in the way, and cannot be removed", suite->output);
    }
    return NULL;
}

static const Format *read_text(GString *text, const char *origin, const LaunchPlan *plan, const Script *script,
                               const Service *service, ResultSet *results, GError **error)
{
    ReadSettings settings = suite_read_settings(plan->suite, script->root);
    settings.known_names = plan->known_names;
    if (service)
        service_hide_port(service, text);
    return format_read(text, origin, &settings, results, error);
}

static const Format *read_output_files(const LaunchPlan *plan, const Script *script, const Service *service,
                                       ResultSet *results, GError **error)
{
    const Suite *suite = plan->suite;
    g_auto(glob_t) found = { 0 };
    find_files(&found, suite->output, script->directory);
    const Format *format = NULL;
    g_autoptr(GPtrArray) sets = g_ptr_array_new_with_free_func((GDestroyNotify)result_set_free);
    g_autoptr(GPtrArray) origins = g_ptr_array_new();
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
            continue;
        g_autoptr(GString) text = text_read_file(path, error);
        const char *origin = g_str_has_prefix(path, script->root) ? path + strlen(script->root) + 1 : path;
        g_ptr_array_add(sets, result_set_new());
        g_ptr_array_add(origins, (char *)origin);
        format = text ? read_text(text, origin, plan, script, service, sets->pdata[sets->len - 1], error) : NULL;
        if (!format)
            return NULL;
    }
    if (!format)
        input_error(error, "the suite did not write '%s'; check its 'output'", suite->output);
    return format && files_join(sets, origins, results, error) ? format : NULL;
}

static const Format *read_usage(const char *name, const ChildResult *outcome, ResultSet *results, GError **error)
{
    const Reading readings[] = {
        { .unit = "ns", .samples = &outcome->wall_ns },
        { .unit = "ns", .samples = &outcome->cpu_ns, .metric = METRIC_CPU_TIME, .secondary = true },
        { .unit = "B", .samples = &outcome->peak_bytes, .metric = METRIC_PEAK_MEMORY, .secondary = true },
    };

    for (size_t i = 0; i < G_N_ELEMENTS(readings); i++) {
        Reading reading = readings[i];
        reading.name = reading.group = name;
        reading.sample_count = 1;
        if (!result_set_add(results, &reading, error))
            return NULL;
    }
    return format_find(FORMAT_COMMAND);
}

static const Format *read_count(const char *name, const char *unit, const ChildResult *outcome, ResultSet *results,
                                GError **error)
{
    double count = g_ascii_strtod(outcome->out->str, NULL);
    if (!(count > 0) && !outcome->failure)
        input_error(error, "no %s were counted", unit);
    Reading reading = { .name = name, .group = name, .unit = unit, .samples = &count, .sample_count = 1 };
    return count > 0 && result_set_add(results, &reading, error) ? format_find(FORMAT_COMMAND) : NULL;
}

const Format *output_read(const LaunchPlan *plan, const Script *script, const Service *service, ResultSet *results,
                          GError **error)
{
    const Suite *suite = plan->suite;
    g_autofree char *name = suite_without_variant(suite, suite->name);
    if (methods[plan->style.method].counter)
        return read_count(name, method_names[plan->style.method], &script->result, results, error);
    if (plan->style.is_only_timed)
        return read_usage(name, &script->result, results, error);
    return suite->output ? read_output_files(plan, script, service, results, error)
                         : read_text(script->result.out, "the suite's output", plan, script, service, results, error);
}

/* To glob, two stars are one. Here they stand for any folders, as people expect. */
static char *with_any_depth(const char *pattern)
{
    enum { MOST_FOLDERS = 16 };
    g_autoptr(GString) depths = g_string_new("{");
    g_autoptr(GString) folders = g_string_new(NULL);
    for (unsigned i = 0; i < MOST_FOLDERS; i++)
        g_string_append_printf(depths, ",%s", g_string_append(folders, "*/")->str);
    GString *text = g_string_new(pattern);
    g_string_append(text, g_str_has_suffix(pattern, "**") ? "/*" : "");
    g_string_replace(text, "**/", g_string_append_c(depths, '}')->str, 2);
    return g_string_free(text, false);
}

bool output_read_sizes(const Suite *suite, const Build *build, ResultSet *results, GError **error)
{
    g_autofree char *directory = g_canonicalize_filename(suite->dir ? suite->dir : ".", build->root);
    g_autofree char *group = suite_without_variant(suite, suite->name);
    for (char **wanted = suite->sizes; *wanted; wanted++) {
        g_auto(glob_t) found = { 0 };
        g_autofree char *expanded = suite_fill_in_variant(suite, *wanted), *pattern = with_any_depth(expanded);
        find_files(&found, pattern, directory);
        unsigned files = 0;
        for (size_t i = 0; i < found.gl_pathc; i++) {
            struct stat status;
            g_autofree char *path = g_canonicalize_filename(found.gl_pathv[i], NULL);
            if (!path_below(path, directory) || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
                continue;
            g_autofree char *name = g_utf8_make_valid(path_below(path, directory), -1);
            Reading reading = { .name = name,
                                .group = group,
                                .unit = "B",
                                .role = ROLE_SIZE,
                                .samples = &(double){ (double)status.st_size },
                                .sample_count = 1 };
            if (!result_set_add(results, &reading, error))
                return false;
            files++;
        }
        if (files == 0)
            texts_add(results->warnings, "no file matches '%s'", expanded);
        results->is_partial |= files == 0;
    }
    return results->results->len > 0 ||
           input_error(error, "no file matches its 'sizes'; name files that the build makes, such as 'dist/*.js'");
}
