#include "bot/run/result_files.h"

#include <string.h>

#include "bot/config/keys.h"
#include "report/util/error.h"
#include "report/util/text.h"

char *config_find_nearest(void)
{
    g_autofree char *folder = g_get_current_dir();
    while (strcmp(folder, "/") != 0) {
        g_autofree char *path = g_build_filename(folder, CONFIG_FILE_NAME, NULL);
        g_autofree char *git = g_build_filename(folder, ".git", NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&path);
        if (g_file_test(git, G_FILE_TEST_EXISTS))
            break;
        *strrchr(folder, '/') = '\0';
        if (!*folder)
            break;
    }
    return NULL;
}

bool file_settings_load(FileSettings *settings, const ConfigRequest *request, GError **error)
{
    if (request->suites && request->suites[1])
        return input_error(error, "files are read with the settings of one suite; give --suite once");
    g_autofree char *path = request->path ? g_strdup(request->path) : config_find_nearest();
    settings->config = path ? config_load(path, error) : config_new();
    if (!settings->config)
        return false;

    Config *config = settings->config;
    bool names_suite = request->suites && path;
    if (names_suite && !config_select_suites(config, request->suites, 1, 1, error))
        return false;
    bool has_suite = names_suite || (request->path && config->suites->len == 1);
    settings->suite = has_suite ? config->suites->pdata[0] : config->defaults;

    if (!config_override(config, request, error))
        return false;
    settings->policy = config_policy(config, settings->suite);

    /* Files are not launched, so any method goes with them. */
    Suite reading = *settings->suite;
    reading.method = METHOD_ALTERNATE;
    return !has_suite || suite_section.check(&reading, error);
}

void file_settings_clear(FileSettings *settings)
{
    g_clear_pointer(&settings->config, config_free);
}

ResultSet *file_settings_read(const FileSettings *settings, const char *path, GError **error)
{
    bool is_stdin = strcmp(path, "-") == 0;
    g_autoptr(GString) text = text_read_file(is_stdin ? "/dev/stdin" : path, error);
    return text ? file_settings_parse(settings, text, is_stdin ? "standard input" : path, error) : NULL;
}

ResultSet *file_settings_parse(const FileSettings *settings, const GString *text, const char *origin, GError **error)
{
    g_autoptr(ResultSet) results = result_set_new();
    ReadSettings read_settings = suite_read_settings(settings->suite, NULL);
    return format_read(text, origin, &read_settings, results, error) ? g_steal_pointer(&results) : NULL;
}
