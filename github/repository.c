#include "github/repository.h"

#include "github/rest.h"

enum { STATUS_DESCRIPTION_MAX_CHARACTERS = 140 };

char *github_login(const GitHub *github, GError **error)
{
    g_autoptr(cJSON) user = rest_send(github, &(Call){ .method = "GET", .path = "/user" }, error);
    char *login = payload_text(user, "login");
    if (user && !login)
        github_error(error, "GitHub did not say whom the token belongs to");
    return login;
}

bool github_check_write_access(const GitHub *github, const char *login, bool *can_write, GError **error)
{
    g_autofree char *escaped = g_uri_escape_string(login, NULL, false);
    g_autofree char *path = g_strdup_printf("collaborators/%s/permission", escaped);
    g_autoptr(GError) failure = NULL;
    g_autoptr(cJSON) access = rest_send(github, &(Call){ "GET", path, .permission = "metadata: read" }, &failure);
    /* "owner" is Gitea's word. */
    *can_write = payload_equals(access, "permission", "admin") || payload_equals(access, "permission", "write") ||
                 payload_equals(access, "permission", "owner");
    return rest_forgive_not_found(g_steal_pointer(&failure), error);
}

bool github_set_status(const GitHub *github, const char *commit, const CommitStatus *status, GError **error)
{
    g_autofree char *description = rest_shorten(status->description, STATUS_DESCRIPTION_MAX_CHARACTERS);
    g_autoptr(cJSON) body = rest_body("description", description);
    cJSON_AddStringToObject(body, "state", status->state);
    cJSON_AddStringToObject(body, "context", status->context);
    if (status->url)
        cJSON_AddStringToObject(body, "target_url", status->url);
    g_autofree char *path = g_strconcat("statuses/", commit, NULL);
    g_autoptr(cJSON) answer = rest_send(github, &(Call){ "POST", path, body, .permission = "statuses: write" }, error);
    return answer != NULL;
}

char *github_merge_base(const GitHub *github, const char *base_commit, const char *head_commit, GError **error)
{
    g_autofree char *path = g_strdup_printf("compare/%s...%s?per_page=1", base_commit, head_commit);
    g_autoptr(cJSON) comparison = rest_send(github, &(Call){ "GET", path, .permission = "contents: read" }, error);
    char *merge_base = payload_commit(comparison, "merge_base_commit.sha");
    if (comparison && !merge_base)
        github_error(error, "the server does not tell merge bases");
    return merge_base;
}
