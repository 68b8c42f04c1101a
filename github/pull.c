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

static PullEnd read_end(const cJSON *end)
{
    return (PullEnd){ .commit = payload_commit(end, "sha"),
                      .branch = payload_text(end, "ref"),
                      .repository = payload_text(end, "repo.full_name") };
}

void pull_request_read(const cJSON *object, const char *home, PullRequest *pull)
{
    pull_request_clear(pull);
    pull->number = (unsigned)payload_number(object, "number", G_MAXINT);
    pull->head = read_end(payload_at(object, "head"));
    pull->base = read_end(payload_at(object, "base"));
    pull->from_fork = payload_is_fork(object, "head.repo", pull->base.repository ? pull->base.repository : home);
    pull->closed = payload_equals(object, "state", "closed");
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
    pull_request_read(answer, github->repository, pull);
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
        pull_request_read(answer, github->repository, &candidate);
        if (pull_request_comes_from(&candidate, head)) {
            pull_request_read(answer, github->repository, pull);
            break;
        }
    }
    return answers != NULL;
}
