#include "bot/process/environment.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

static const char *const tokens[] = { "GITHUB_TOKEN", "GH_TOKEN", "GH_ENTERPRISE_TOKEN", "GITEA_TOKEN", NULL };

static const char *const withheld[] = {
    /* Whoever writes these files controls the job's later steps, or what it claims to have made. */
    "GITHUB_ENV", "GITHUB_PATH", "GITHUB_OUTPUT", "GITHUB_STATE", "GITHUB_STEP_SUMMARY", "GITHUB_ARTIFACTS",
    "GITHUB_ARTIFACTS_LIST",
    /* In a git hook, these would turn a build's git commands on the user's repository. */
    "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX",
    /* With one build folder, both sides would run the same binary. */
    "CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR", "OLDPWD", NULL
};

static bool is_withheld(const char *name, const char *value)
{
    if (g_strv_contains(tokens, name) || g_strv_contains(withheld, name) || g_str_has_prefix(name, "ACTIONS_"))
        return true;
    if (g_str_has_prefix(name, "INPUT_") && g_getenv("GITHUB_ACTIONS"))
        return true;
    /* The runner keeps all its command files in this folder, so this holds for those that it will add. */
    if (strstr(value, "/_runner_file_commands/"))
        return true;
    enum { SHORTEST_TOKEN = 8 };
    for (const char *const *token = tokens; *token; token++) {
        const char *secret = g_getenv(*token);
        if (secret && strlen(secret) >= SHORTEST_TOKEN && strstr(value, secret))
            return true;
    }
    return false;
}

char **environment_new(const char *directory, char **extra)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_auto(GStrv) ours = g_get_environ();
    for (char **variable = ours; *variable; variable++) {
        g_autofree char *name = g_strndup(*variable, strcspn(*variable, "="));
        if (!is_withheld(name, *variable + strlen(name)))
            g_strv_builder_add(builder, *variable);
    }
    return environment_add(g_environ_setenv(g_strv_builder_end(builder), "PWD", directory, true), extra);
}

char **environment_add(char **env, char **extra)
{
    for (; extra && *extra; extra++) {
        g_auto(GStrv) parts = g_strsplit(*extra, "=", 2);
        env = g_environ_setenv(env, parts[0], parts[1], true);
    }
    return env;
}

bool environment_sets_again(char *const *variable)
{
    size_t length = strcspn(*variable, "=") + 1;
    for (char *const *later = variable + 1; *later; later++)
        if (strncmp(*later, *variable, length) == 0)
            return true;
    return false;
}
