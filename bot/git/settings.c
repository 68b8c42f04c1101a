#include "bot/git/settings.h"

#include <string.h>

#include "bot/git/plain.h"

static void setting_clear(void *pointer)
{
    Setting *setting = pointer;
    g_free(setting->key);
    g_free(setting->value);
}

static GArray *settings_new(void)
{
    GArray *settings = g_array_new(false, false, sizeof(Setting));
    g_array_set_clear_func(settings, setting_clear);
    return settings;
}

static void add(GArray *settings, const char *key, const char *value, bool is_local)
{
    g_array_append_vals(settings, &(Setting){ g_strdup(key), g_strdup(value ? value : "true"), is_local }, 1);
}

static const char *last_value(const GArray *settings, const char *key)
{
    for (unsigned i = settings->len; i-- > 0;)
        if (g_str_equal(g_array_index(settings, Setting, i).key, key))
            return g_array_index(settings, Setting, i).value;
    return NULL;
}

static bool to_flag(const char *value, bool otherwise)
{
    int flag = 0;
    return value && git_config_parse_bool(&flag, value) == 0 ? flag : otherwise;
}

/* With what it includes. A file that is not there has no settings. */
static bool add_file(GArray *settings, git_repository *repository, const char *path, bool is_local)
{
    g_autoptr(git_config) config = NULL;
    git_config_iterator *entries = NULL;
    int code = git_config_new(&config);
    if (code == 0 && (code = git_config_add_file_ondisk(config, path, GIT_CONFIG_LEVEL_LOCAL, repository, false)) == 0)
        code = git_config_iterator_new(&entries, config);
    for (git_config_entry *entry; code == 0 && (code = git_config_next(&entry, entries)) == 0;)
        add(settings, entry->name, entry->value, is_local);
    git_config_iterator_free(entries);
    return code == GIT_ITEROVER || code == GIT_ENOTFOUND;
}

static bool add_shared_files(GArray *settings, git_repository *repository)
{
    const char *system = g_getenv("GIT_CONFIG_SYSTEM"), *global = g_getenv("GIT_CONFIG_GLOBAL");
    if (!to_flag(g_getenv("GIT_CONFIG_NOSYSTEM"), false) &&
        !add_file(settings, repository, system ? system : "/etc/gitconfig", false))
        return false;
    if (global)
        return !*global || add_file(settings, repository, global, false);
    g_autofree char *first = g_build_filename(g_get_user_config_dir(), "git", "config", NULL);
    g_autofree char *second = g_build_filename(g_get_home_dir(), ".gitconfig", NULL);
    return add_file(settings, repository, first, false) && add_file(settings, repository, second, false);
}

static bool add_own_files(GArray *settings, git_repository *repository)
{
    g_autofree char *common = g_build_filename(git_repository_commondir(repository), "config", NULL);
    g_autofree char *worktree = g_build_filename(git_repository_path(repository), "config.worktree", NULL);
    return add_file(settings, repository, common, true) &&
           (!to_flag(last_value(settings, "extensions.worktreeconfig"), false) ||
            add_file(settings, repository, worktree, true));
}

static bool add_variables(GArray *settings)
{
    const char *count = g_getenv("GIT_CONFIG_COUNT");
    g_autoptr(GRegex) caseless = g_regex_new("^[^.]*|[^.]*$", G_REGEX_RAW, 0, NULL);
    for (unsigned i = 0; count && i < g_ascii_strtoull(count, NULL, 10); i++) {
        g_autofree char *key_name = g_strdup_printf("GIT_CONFIG_KEY_%u", i);
        g_autofree char *value_name = g_strdup_printf("GIT_CONFIG_VALUE_%u", i);
        const char *given = g_getenv(key_name);
        g_autofree char *key = given ? g_regex_replace(caseless, given, -1, 0, "\\L\\0", 0, NULL) : NULL;
        if (!key || g_str_has_prefix(key, "include"))
            return false;
        add(settings, key, g_getenv(value_name), false);
    }
    return true;
}

GArray *settings_read(git_repository *repository)
{
    g_autoptr(GArray) settings = settings_new();
    bool is_read =
        add_shared_files(settings, repository) && add_own_files(settings, repository) && add_variables(settings);
    return is_read ? g_steal_pointer(&settings) : NULL;
}

static GArray *all_settings(git_repository *repository)
{
    GArray *settings = repository && repository_is_plain(repository) ? settings_read(repository) : NULL;
    if (settings)
        return settings;
    settings = settings_new();
    g_autoptr(GitProgram) git = repository ? repository_program(repository) : NULL;
    g_auto(GStrv) records =
        git ? git_program_list(git, ARGUMENTS("config", "-z", "--show-scope", "--list"), NULL) : NULL;
    for (char **record = records; record && record[0] && record[1]; record += 2) {
        g_auto(GStrv) parts = g_strsplit(record[1], "\n", 2);
        add(settings, parts[0], parts[1], g_str_equal(record[0], "local") || g_str_equal(record[0], "worktree"));
    }
    return settings;
}

GArray *settings_find(git_repository *repository, const char *key_pattern)
{
    GArray *settings = all_settings(repository);
    g_autoptr(GRegex) wanted = g_regex_new(key_pattern, G_REGEX_RAW, 0, NULL);
    for (unsigned i = settings->len; i-- > 0;)
        if (!g_regex_match(wanted, g_array_index(settings, Setting, i).key, 0, NULL))
            g_array_remove_index(settings, i);
    return settings;
}

char *settings_get(git_repository *repository, const char *key)
{
    g_autoptr(GArray) settings = all_settings(repository);
    return g_strdup(last_value(settings, key));
}

bool settings_get_flag(git_repository *repository, const char *key, bool otherwise)
{
    g_autofree char *value = settings_get(repository, key);
    return to_flag(value, otherwise);
}

char *settings_get_path(git_repository *repository, const char *key, const char *usual)
{
    g_autofree char *path = settings_get(repository, key);
    if (!path)
        return g_build_filename(g_get_user_config_dir(), "git", usual, NULL);
    return g_str_has_prefix(path, "~/") ? g_build_filename(g_get_home_dir(), path + 2, NULL)
                                        : g_canonicalize_filename(path, git_repository_workdir(repository));
}

bool repository_is_partial(git_repository *repository)
{
    g_autoptr(GArray) promises = settings_find(repository, "^(remote\\..*\\.promisor|extensions\\.partialclone)$");
    for (unsigned i = 0; i < promises->len; i++)
        if (!g_str_equal(g_array_index(promises, Setting, i).value, "false"))
            return true;
    return false;
}
