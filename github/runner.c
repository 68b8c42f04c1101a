#include "github/runner.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static char *variable(const char *name)
{
    const char *value = g_getenv(name);
    g_autofree char *stripped = g_strstrip(g_strdup(value ? value : ""));
    return *stripped ? g_steal_pointer(&stripped) : NULL;
}

static char *url_variable(const char *name)
{
    char *url = variable(name);
    while (url && g_str_has_suffix(url, "/"))
        url[strlen(url) - 1] = '\0';
    return url;
}

static bool is_unset_or_like(const char *value, const char *pattern)
{
    return !value || g_regex_match_simple(pattern, value, G_REGEX_RAW, 0);
}

bool runner_init(Runner *runner, GError **error)
{
    g_autofree char *run_id = variable("GITHUB_RUN_ID");
    *runner = (Runner){ .api_url = url_variable("GITHUB_API_URL"),
                        .server_url = url_variable("GITHUB_SERVER_URL"),
                        .repository = variable("GITHUB_REPOSITORY"),
                        .token = variable("GITHUB_TOKEN"),
                        .event_name = variable("GITHUB_EVENT_NAME"),
                        .event_path = variable("GITHUB_EVENT_PATH"),
                        .output_path = variable("GITHUB_OUTPUT"),
                        .summary_path = variable("GITHUB_STEP_SUMMARY"),
                        .run_id = run_id ? g_ascii_strtoll(run_id, NULL, 10) : 0 };
    if (!runner->api_url)
        runner->api_url = g_strdup("https://api.github.com");
    if (!is_unset_or_like(runner->api_url, "^https?://"))
        return github_error(error, "GITHUB_API_URL must start with https:// or http://, unlike '%s'", runner->api_url);
    if (!is_unset_or_like(runner->repository, "^[A-Za-z0-9_.-]+/[A-Za-z0-9_.-]+$"))
        return github_error(error, "GITHUB_REPOSITORY must be OWNER/NAME, not '%s'", runner->repository);
    if (!is_unset_or_like(runner->token, "^[!-~]+$"))
        return github_error(error, "GITHUB_TOKEN holds a blank or another character that no token has");
    return true;
}

void runner_clear(Runner *runner)
{
    g_free(runner->api_url);
    g_free(runner->server_url);
    g_free(runner->repository);
    g_free(runner->token);
    g_free(runner->event_name);
    g_free(runner->event_path);
    g_free(runner->output_path);
    g_free(runner->summary_path);
}

char *runner_run_url(const Runner *runner, gint64 run_id)
{
    if (run_id <= 0 || !runner->repository)
        return NULL;
    return g_strdup_printf("%s/%s/actions/runs/%" G_GINT64_FORMAT,
                           runner->server_url ? runner->server_url : "https://github.com", runner->repository, run_id);
}

char *runner_clone_url(const Runner *runner)
{
    if (!runner->server_url || !runner->repository)
        return NULL;
    return g_strdup_printf("%s/%s.git", runner->server_url, runner->repository);
}

static bool append_line(const char *path, const char *text, GError **error)
{
    if (!path)
        return true;
    FILE *file = fopen(path, "ae");
    bool written = file && fprintf(file, "%s\n", text) >= 0;
    if (file && fclose(file) != 0)
        written = false;
    return written || github_error(error, "cannot write the runner's file '%s': %s", path, g_strerror(errno));
}

bool runner_set_output(const Runner *runner, const char *name, const char *value, GError **error)
{
    g_autofree char *line = g_strconcat(name, "=", value, NULL);
    return append_line(runner->output_path, g_strdelimit(line, "\r\n", ' '), error);
}

bool runner_add_summary(const Runner *runner, const char *markdown, GError **error)
{
    return append_line(runner->summary_path, markdown, error);
}
