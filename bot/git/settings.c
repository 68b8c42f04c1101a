#include "bot/git/settings.h"

#include <string.h>

static void setting_clear(void *pointer)
{
    Setting *setting = pointer;
    g_free(setting->key);
    g_free(setting->value);
}

GArray *settings_find(git_repository *repository, const char *key_pattern)
{
    GArray *settings = g_array_new(false, false, sizeof(Setting));
    g_array_set_clear_func(settings, setting_clear);
    if (!repository)
        return settings;
    g_autoptr(GitProgram) git = repository_program(repository);
    g_auto(GStrv) records =
        git_program_list(git, ARGUMENTS("config", "-z", "--show-scope", "--get-regexp", key_pattern), NULL);
    for (char **record = records; record && record[0] && record[1]; record += 2) {
        const char *scope = record[0], *text = record[1];
        size_t key_length = strcspn(text, "\n");
        Setting setting = { g_strndup(text, key_length), g_strdup(text[key_length] ? text + key_length + 1 : "true"),
                            .is_local = g_str_equal(scope, "local") || g_str_equal(scope, "worktree") };
        g_array_append_val(settings, setting);
    }
    return settings;
}

char *settings_get(git_repository *repository, const char *key)
{
    g_autoptr(GitProgram) git = repository_program(repository);
    return git_program_ask(git, ARGUMENTS("config", "--get", key), NULL);
}

bool repository_is_partial(git_repository *repository)
{
    g_autoptr(GArray) promises = settings_find(repository, "^(remote\\..*\\.promisor|extensions\\.partialclone)$");
    for (unsigned i = 0; i < promises->len; i++)
        if (!g_str_equal(g_array_index(promises, Setting, i).value, "false"))
            return true;
    return false;
}
