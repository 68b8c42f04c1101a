#include "github/pull.h"

#include <string.h>

#include "github/rest.h"

#define PERMISSION "pull-requests: read"

static void end_clear(PullEnd *end)
{
    g_free(end->commit);
    g_free(end->branch);
    g_free(end->repository);
}

void pull_request_clear(PullRequest *pull)
{
    end_clear(&pull->head);
    end_clear(&pull->base);
    *pull = (PullRequest){ 0 };
}

bool github_is_commit_id(const char *text)
{
    return text && g_regex_match_simple("^[[:xdigit:]]{40}\\z", text, G_REGEX_RAW, 0);
}

bool github_get_pull(const GitHub *github, unsigned number, PullRequest *pull, GError **error)
{
    g_autofree char *path = g_strdup_printf("pulls/%u", number);
    g_autoptr(cJSON) answer = rest_send(github, &(Call){ "GET", path, .permission = PERMISSION }, error);
    g_autofree char *head = payload_commit(answer, "head.sha");
    if (!head) {
        if (answer)
            github_error(error, "the answer names no head commit");
        g_prefix_error(error, "cannot look up pull request %u: ", number);
        return false;
    }
    payload_read_pull(answer, github->repository, pull);
    pull->number = number;
    return true;
}

static bool are_same(const char *a, const char *b)
{
    return a && b && strcmp(a, b) == 0;
}

static bool are_different(const char *a, const char *b)
{
    return a && b && strcmp(a, b) != 0;
}

bool pull_request_comes_from(const PullRequest *pull, const PullEnd *head)
{
    /* Anyone can push another's commit to a branch of their own. */
    if (are_different(pull->head.repository, head->repository) || are_different(pull->head.branch, head->branch))
        return false;
    return are_same(pull->head.commit, head->commit) ||
           (are_same(pull->head.repository, head->repository) && are_same(pull->head.branch, head->branch));
}

bool github_find_pull(const GitHub *github, const PullEnd *head, PullRequest *pull, GError **error)
{
    if (!head->repository || !head->branch)
        return true;
    g_autofree char *label =
        g_strdup_printf("%.*s:%s", (int)strcspn(head->repository, "/"), head->repository, head->branch);
    g_autofree char *escaped = g_uri_escape_string(label, ":", false);
    g_autofree char *path = g_strconcat("pulls?state=open&head=", escaped, NULL);
    g_autoptr(cJSON) answers = rest_list(github, &(Call){ "GET", path, .permission = PERMISSION }, error);
    const cJSON *answer = NULL;
    cJSON_ArrayForEach (answer, answers) {
        g_auto(PullRequest) candidate = { 0 };
        payload_read_pull(answer, github->repository, &candidate);
        if (pull_request_comes_from(&candidate, head)) {
            payload_read_pull(answer, github->repository, pull);
            break;
        }
    }
    return answers != NULL;
}
