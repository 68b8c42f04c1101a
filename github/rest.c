#include "github/rest.h"

#include <string.h>

#include "github/http.h"
#include "github/retry.h"

enum { MAX_REDIRECTS = 5, MAX_PAGES = 200, MAX_MESSAGE_CHARACTERS = 200 };

char *rest_shorten(const char *text, long characters)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_utf8_substring(valid, 0, MIN(g_utf8_strlen(valid, -1), characters));
}

cJSON *rest_body(const char *key, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    cJSON *body = cJSON_CreateObject();
    cJSON_AddStringToObject(body, key, valid);
    return body;
}

bool rest_forgive_not_found(GError *failure, GError **error)
{
    if (g_error_matches(failure, GITHUB_ERROR, GITHUB_ERROR_NOT_FOUND))
        g_clear_error(&failure);
    if (failure)
        g_propagate_error(error, failure);
    return !failure;
}

static char *follow(const char *url, const char *reference, GError **error)
{
    char *next = http_resolve_within_origin(url, reference);
    if (!next)
        github_error(error, "the server points to '%s', another origin, which gets no token; check GITHUB_API_URL",
                     reference);
    return next;
}

static bool is_redirect(long status)
{
    return status == 301 || status == 302 || status == 307 || status == 308;
}

/* Keeps the method, which libcurl would not. Leaves the last address in *url. */
static bool send_following(const GitHub *github, const Call *call, char **url, HttpResponse *response, GError **error)
{
    g_autofree char *json = call->body ? cJSON_PrintUnformatted(call->body) : NULL;
    for (unsigned redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
        http_send(&(HttpRequest){ call->method, *url, github->token, json, github->timeout_ms }, response);
        const char *location = http_header(response, "location");
        if (!is_redirect(response->status) || !location)
            return true;
        g_autofree char *previous = *url;
        if (!(*url = follow(previous, location, error)))
            return false;
    }
    return github_error(error, "the server redirects more than %d times; check GITHUB_API_URL", MAX_REDIRECTS);
}

static char *describe_failure(const GitHub *github, const HttpResponse *response)
{
    if (response->failure)
        return g_strdup_printf("no answer from %s: %s", github->api_url, response->failure);
    g_autoptr(cJSON) body = cJSON_Parse(response->body->str);
    g_autofree char *message = payload_text(body, "message");
    if (!message)
        return g_strdup_printf("GitHub answered %ld", response->status);
    g_autofree char *start = rest_shorten(message, MAX_MESSAGE_CHARACTERS);
    return g_strdup_printf("GitHub answered %ld (%s)", response->status, start);
}

static void set_refusal(const GitHub *github, const Call *call, const HttpResponse *response, GError **error)
{
    g_autofree char *failure = describe_failure(github, response);
    const char *accepted = http_header(response, "x-accepted-github-permissions");
    const char *permission = call->permission ? call->permission : "metadata: read";
    if (retry_is_rate_limit(response))
        github_error(error, "%s; the rate limit did not lift in time, so run the job again later", failure);
    else if (response->status == 401)
        github_error(error, "%s; GITHUB_TOKEN is missing, wrong or expired", failure);
    else if (response->status == 403)
        g_set_error(error, GITHUB_ERROR, GITHUB_ERROR_FORBIDDEN, "%s; the token needs the permission '%s'%s%s", failure,
                    permission, accepted ? ", or as GitHub puts it: " : "", accepted ? accepted : "");
    else if (response->status == 404)
        g_set_error(error, GITHUB_ERROR, GITHUB_ERROR_NOT_FOUND,
                    "%s; it is not in '%s', or the token lacks the permission '%s'", failure, github->repository,
                    permission);
    else
        github_error(error, "%s", failure);
}

static cJSON *read_answer(const HttpResponse *response, GError **error)
{
    cJSON *answer = response->body->len ? cJSON_Parse(response->body->str) : cJSON_CreateObject();
    if (!answer)
        github_error(error, "the answer is not JSON; check GITHUB_API_URL");
    return answer;
}

static cJSON *exchange(const GitHub *github, const Call *call, char **url, HttpResponse *response, GError **error)
{
    for (unsigned attempt = 1; send_following(github, call, url, response, error); attempt++) {
        if (response->status >= 200 && response->status < 300)
            return read_answer(response, error);

        g_autofree char *failure = describe_failure(github, response);
        unsigned seconds = 0;
        bool again = retry_delay(response, attempt, &seconds) && github->wait(seconds, failure);
        cJSON *found = NULL;
        if (call->find_effect && retry_is_fault(response) && !call->find_effect(github, call, &found, error))
            return NULL;
        if (found)
            return found;
        if (!again) {
            set_refusal(github, call, response, error);
            break;
        }
    }
    return NULL;
}

static char *url_of(const GitHub *github, const Call *call, GError **error)
{
    if (!github->repository) {
        github_error(error, "GITHUB_REPOSITORY is not set; set it to OWNER/NAME");
        return NULL;
    }
    if (*call->path == '/')
        return g_strconcat(github->api_url, call->path, NULL);
    return g_strdup_printf("%s/repos/%s/%s", github->api_url, github->repository, call->path);
}

cJSON *rest_send(const GitHub *github, const Call *call, GError **error)
{
    g_autofree char *url = url_of(github, call, error);
    g_auto(HttpResponse) response = { 0 };
    return url ? exchange(github, call, &url, &response, error) : NULL;
}

static char *next_page_link(const HttpResponse *response)
{
    const char *links = http_header(response, "link");
    g_autoptr(GRegex) next = g_regex_new("<([^>]*+)>\\s*;\\s*rel=\"?next\\b", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return links && g_regex_match(next, links, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

/* Appends the page at *url to `all`, and moves *url on to the next page, or to NULL after the last. */
static bool read_page(const GitHub *github, const Call *call, char **url, cJSON *all, GError **error)
{
    g_auto(HttpResponse) response = { 0 };
    g_autoptr(cJSON) page = exchange(github, call, url, &response, error);
    if (!page)
        return false;
    if (!cJSON_IsArray(page))
        return github_error(error, "the answer is not a list; check GITHUB_API_URL");
    while (page->child)
        cJSON_AddItemToArray(all, cJSON_DetachItemFromArray(page, 0));

    g_autofree char *link = next_page_link(&response);
    g_autofree char *current = g_steal_pointer(url);
    return !link || (*url = follow(current, link, error));
}

cJSON *rest_list(const GitHub *github, const Call *call, GError **error)
{
    g_autofree char *url = url_of(github, call, error);
    g_autoptr(cJSON) all = cJSON_CreateArray();
    for (unsigned pages = 1; url && read_page(github, call, &url, all, error); pages++) {
        if (!url)
            return g_steal_pointer(&all);
        if (pages == MAX_PAGES) {
            github_error(error, "the list has more than %d pages", MAX_PAGES);
            break;
        }
    }
    return NULL;
}
