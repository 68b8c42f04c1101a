#include "bot/commands/files.h"

#include <string.h>

#include "report/util/error.h"
#include "report/util/text.h"

/* In the current folder or above it, as far as the root of the repository. */
static char *find_config(void)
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

bool file_settings_load(FileSettings *settings, const Options *options, GError **error)
{
    if (options->suites && options->suites[1])
        return input_error(error, "files are read with the settings of one suite; give --suite once");
    g_autofree char *path = options->config ? g_strdup(options->config) : find_config();
    settings->config = path ? config_load(path, error) : config_new();
    if (!settings->config)
        return false;

    /* The overrides are checked against every suite, so those that play no part go first. */
    Config *config = settings->config;
    bool names_suite = options->suites && path;
    if (names_suite && !config_select_suites(config, options->suites, 1, 1, error))
        return false;
    if (!names_suite && !(options->config && config->suites->len == 1))
        g_ptr_array_set_size(config->suites, 0);
    settings->suite = config->suites->len > 0 ? config->suites->pdata[0] : config->defaults;
    settings->suite->method = METHOD_ALTERNATE;
    return config_apply_options(config, options, error);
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
    if (!format_read(text, origin, &read_settings, results, error))
        return NULL;
    for (unsigned i = 0; settings->suite->better != BETTER_UNSTATED && i < results->results->len; i++) {
        Result *result = results->results->pdata[i];
        if (result->primary)
            result->better = settings->suite->better;
    }
    return g_steal_pointer(&results);
}
