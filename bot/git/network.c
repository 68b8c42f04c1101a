#include "bot/git/network.h"

#include <string.h>
#include <unistd.h>

#include "bot/git/settings.h"
#include "report/util/secrets.h"

G_DEFINE_QUARK(benchbot_network_error, network_error)

struct Mirror {
    char *folder;
    GitProgram *git;
};

/* Settings in git's GIT_CONFIG_* variables, which keep them out of arguments and files. */
typedef struct {
    char **env;
    guint64 count;
} Settings;

static Settings settings_after_ours(void)
{
    const char *ours = g_getenv("GIT_CONFIG_COUNT");
    return (Settings){ .count = ours ? g_ascii_strtoull(ours, NULL, 10) : 0 };
}

static void add_setting(Settings *settings, const char *key, const char *value)
{
    g_autofree char *key_name = g_strdup_printf("GIT_CONFIG_KEY_%" G_GUINT64_FORMAT, settings->count);
    g_autofree char *value_name = g_strdup_printf("GIT_CONFIG_VALUE_%" G_GUINT64_FORMAT, settings->count);
    g_autofree char *count = g_strdup_printf("%" G_GUINT64_FORMAT, ++settings->count);
    settings->env = g_environ_setenv(settings->env, key_name, key, true);
    settings->env = g_environ_setenv(settings->env, value_name, value, true);
    settings->env = g_environ_setenv(settings->env, "GIT_CONFIG_COUNT", count, true);
}

/* The key that limits `key` to the server of `origin`; NULL when that is no web address. */
static char *key_for_server(const char *key, const char *origin)
{
    g_autoptr(GRegex) address = g_regex_new("^(https?://)(?:[^/]*@)?([^/]+)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!origin || !g_regex_match(address, origin, 0, &match))
        return NULL;
    g_autofree char *server = g_match_info_expand_references(match, "\\1\\2", NULL);
    const char *dot = strchr(key, '.');
    return g_strdup_printf("%.*s.%s%s", (int)(dot - key), key, server, dot);
}

/* git finds the global files itself, but not what they include only for this clone. With `only_for_origin`, credentials
 * that name no server are kept from all but origin's. */
static void copy_settings(Settings *settings, git_repository *clone, const char *key_pattern, bool only_for_origin)
{
    g_autoptr(GArray) found = settings_find(clone, key_pattern);
    for (unsigned i = 0; i < found->len; i++) {
        const Setting *setting = &g_array_index(found, Setting, i);
        bool is_header = g_str_has_suffix(setting->key, ".extraheader");
        if (is_header && strchr(setting->value, ' '))
            secret_register(strrchr(setting->value, ' ') + 1);
        bool is_limited = only_for_origin && (g_str_equal(setting->key, "http.extraheader") ||
                                              g_str_equal(setting->key, "credential.helper"));
        g_autofree char *origin = is_limited ? network_origin_url(clone) : NULL;
        g_autofree char *key = is_limited ? key_for_server(setting->key, origin) : g_strdup(setting->key);
        /* A header that is set twice is sent twice. */
        if (key && (setting->is_local || !is_header))
            add_setting(settings, key, setting->value);
    }
}

static void add_token(Settings *settings)
{
    const char *token = g_getenv("GITHUB_TOKEN");
    const char *server = g_getenv("GITHUB_SERVER_URL");
    if (!token || !*token)
        return;
    g_autofree char *login = g_strconcat("x-access-token:", token, NULL);
    g_autofree char *encoded = g_base64_encode((const guchar *)login, strlen(login));
    secret_register(encoded);
    if (!server || !*server)
        server = "https://github.com";
    g_autofree char *key = g_strconcat("http.", server, g_str_has_suffix(server, "/") ? "" : "/", ".extraheader", NULL);
    g_autofree char *header = g_strconcat("Authorization: Basic ", encoded, NULL);
    /* The empty value drops the header that actions/checkout may have left: GitHub refuses two. */
    add_setting(settings, key, "");
    add_setting(settings, key, header);
}

static void add_network_settings(Settings *settings, git_repository *clone, bool only_for_origin)
{
    add_setting(settings, "http.lowSpeedLimit", "1");
    add_setting(settings, "http.lowSpeedTime", "120");
    copy_settings(settings, clone, "^((http|credential|url|ssh|protocol|lfs)\\.|core\\.(sshcommand|askpass|gitproxy)$)",
                  only_for_origin);
    add_token(settings);
    if (!isatty(STDERR_FILENO))
        settings->env = g_environ_setenv(settings->env, "GIT_TERMINAL_PROMPT", "0", true);
}

char **network_variables(git_repository *clone)
{
    Settings settings = settings_after_ours();
    add_network_settings(&settings, clone, true);
    return settings.env;
}

char **network_variables_with_origin(char **variables, const char *url)
{
    const char *count = g_environ_getenv(variables, "GIT_CONFIG_COUNT");
    Settings settings = count ? (Settings){ .count = g_ascii_strtoull(count, NULL, 10) } : settings_after_ours();
    settings.env = g_strdupv(variables);
    if (url)
        add_setting(&settings, "remote.origin.url", url);
    return settings.env;
}

char *network_origin_url(git_repository *clone)
{
    return settings_get(clone, "remote.origin.url");
}

char *network_url_without_login(const char *url)
{
    /* A password may hold a slash, so it is taken to reach to the last @. */
    g_autoptr(GRegex) login = g_regex_new("(?<=://)([^/:@\\[]*:(?!\\d*/).*|[^/]*)@", G_REGEX_RAW, 0, NULL);
    bool names_only_an_account = g_regex_match_simple("^(git\\+)?ssh://[^/:]*@", url, G_REGEX_RAW, 0);
    return names_only_an_account ? g_strdup(url) : g_regex_replace_literal(login, url, -1, 0, "", 0, NULL);
}

static char **mirror_variables(git_repository *clone, const char *url)
{
    Settings settings = settings_after_ours();
    add_network_settings(&settings, clone, false);
    if (url)
        add_setting(&settings, "remote.origin.url", url);
    else
        copy_settings(&settings, clone, "^remote\\.origin\\.(url|pushurl|proxy|receivepack|uploadpack)$", false);
    add_setting(&settings, "fetch.unpackLimit", "1");
    /* The refs of a shallow or partial lender would promise objects that it lacks. */
    add_setting(&settings, "core.alternateRefsCommand", "true");
    return settings.env;
}

Mirror *mirror_new(git_repository *clone, const char *url, const char *folder, GError **error)
{
    libgit2_start();
    g_autoptr(git_repository) created = NULL;
    if (git_repository_init(&created, folder, true) < 0) {
        libgit2_error(error, "cannot create a repository in '%s'", folder);
        return NULL;
    }
    Mirror *mirror = g_new(Mirror, 1);
    mirror->folder = g_strdup(git_repository_path(created));
    /* Origin may be a path that is relative to the clone. */
    mirror->git = git_program_new_as_user(mirror->folder, clone ? git_repository_workdir(clone) : NULL);
    g_auto(GStrv) variables = mirror_variables(clone, url);
    git_program_add_variables(mirror->git, variables);
    return mirror;
}

void mirror_free(Mirror *mirror)
{
    if (!mirror)
        return;
    g_free(mirror->folder);
    git_program_free(mirror->git);
    g_free(mirror);
}

const char *mirror_folder(const Mirror *mirror)
{
    return mirror->folder;
}

bool mirror_borrow_objects(Mirror *mirror, git_repository *clone, GError **error)
{
    return repository_lend_objects(clone, NULL, mirror->folder, error);
}

static void set_failure(const char *complaint, GError **error)
{
    static const char denial[] = "Authentication failed|could not read (Username|Password)|returned error: 40[13]|"
                                 "Permission denied \\(|Permission to .* denied|epository .*not found";
    if (g_regex_match_simple(denial, complaint, 0, 0))
        g_set_error(error, NETWORK_ERROR, NETWORK_DENIED,
                    "origin refused access; in a workflow, set GITHUB_TOKEN and grant 'contents: read' to fetch or "
                    "'contents: write' to push (git said: %s)",
                    complaint);
    else
        g_set_error_literal(error, NETWORK_ERROR,
                            strstr(complaint, "couldn't find remote ref") ? NETWORK_NO_SUCH_REF : NETWORK_FAILED,
                            complaint);
}

bool mirror_git(Mirror *mirror, const char *const *arguments, GError **error)
{
    g_autoptr(GError) failure = NULL;
    if (!git_program_do(mirror->git, arguments, &failure))
        set_failure(failure->message, error);
    return !failure;
}
