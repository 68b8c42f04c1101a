#include "tests/support/github_mock.h"

#include "report/util/json.h"

enum { PAGE_SIZE = 100, MAX_COMMENT_BYTES = 65536, MAX_DESCRIPTION_CHARACTERS = 140 };

/* Beyond 32 bits, as real ones are. */
#define FIRST_ID G_GINT64_CONSTANT(5000000000)

/* Years from any runner's clock. */
#define FIRST_TIME_S 4000000000

static void comment_free(void *pointer)
{
    MockComment *comment = pointer;
    g_free(comment->author);
    g_free(comment->body);
    g_free(comment);
}

MockComment *github_mock_add_comment(GitHubMock *mock, const char *author, const char *body)
{
    MockComment *comment = g_new(MockComment, 1);
    *comment = (MockComment){ ++mock->last_id, g_strdup(author), g_strdup(body), ++mock->now_s };
    g_ptr_array_add(mock->comments, comment);
    return comment;
}

char *github_mock_time(gint64 seconds)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(seconds);
    return g_date_time_format_iso8601(time);
}

static Reply reply_text(int status, const char *body)
{
    return (Reply){ .status = status, .body = g_strdup(body) };
}

/* Consumes `json`. */
static Reply reply_json(int status, cJSON *json)
{
    g_autofree char *text = cJSON_PrintUnformatted(json);
    cJSON_Delete(json);
    return reply_text(status, text);
}

static Reply not_found(void)
{
    return reply_text(404, "{\"message\": \"Not Found\"}");
}

static Reply forbidden(void)
{
    Reply reply = reply_text(403, "{\"message\": \"Resource not accessible by integration\"}");
    reply.headers = g_strdup("X-Accepted-GitHub-Permissions: pull_requests=write\r\n");
    return reply;
}

static Reply complain(GitHubMock *mock, const char *complaint)
{
    const ServedRequest *request = mock->requests->pdata[mock->requests->len - 1];
    g_string_append_printf(mock->complaints, "%s %s: %s\n", request->method, request->target, complaint);
    return reply_text(422, "{\"message\": \"Validation Failed\"}");
}

static cJSON *comment_json(const GitHubMock *mock, const MockComment *comment)
{
    cJSON *json = cJSON_CreateObject();
    g_autofree char *url = g_strdup_printf("%s/" MOCK_REPOSITORY "/pull/7#issuecomment-%" G_GINT64_FORMAT,
                                           http_server_url(mock->server), comment->id);
    json_add_number(json, "id", (double)comment->id);
    json_add_string(json, "body", comment->body);
    json_add_string(json, "html_url", url);
    g_autofree char *updated = github_mock_time(comment->updated_s);
    json_add_string(json, "updated_at", updated);
    if (comment->author)
        json_add_string(cJSON_AddObjectToObject(json, "user"), "login", comment->author);
    else
        cJSON_AddNullToObject(json, "user");
    return json;
}

/* Each handler gets what its route captured, and the request's JSON. */

static Reply list_comments(GitHubMock *mock, const char *page_text, G_GNUC_UNUSED const cJSON *body)
{
    unsigned page = MAX((unsigned)g_ascii_strtoull(page_text, NULL, 10), 1);
    cJSON *list = cJSON_CreateArray();
    for (unsigned i = (page - 1) * PAGE_SIZE; i < MIN(page * PAGE_SIZE, mock->comments->len); i++)
        cJSON_AddItemToArray(list, comment_json(mock, mock->comments->pdata[i]));
    Reply reply = reply_json(200, list);
    g_autofree char *link = g_strconcat(mock->api_url, "/repositories/1" MOCK_COMMENTS "?per_page=100&page=", NULL);
    if (page * PAGE_SIZE < mock->comments->len)
        reply.headers = g_strdup_printf("Link: <%s1>; rel=\"first\", <%s%u>; rel=\"next\"\r\n", link, link, page + 1);
    return reply;
}

static bool is_comment(const cJSON *body)
{
    const char *text = json_string(body, "body");
    return text && *text && strlen(text) <= MAX_COMMENT_BYTES;
}

static Reply create_comment(GitHubMock *mock, G_GNUC_UNUSED const char *unused, const cJSON *body)
{
    if (!is_comment(body))
        return complain(mock, "the comment is empty or too long");
    return reply_json(201, comment_json(mock, github_mock_add_comment(mock, mock->poster, json_string(body, "body"))));
}

static MockComment *find_comment(const GitHubMock *mock, const char *id)
{
    for (unsigned i = 0; i < mock->comments->len; i++)
        if (((MockComment *)mock->comments->pdata[i])->id == g_ascii_strtoll(id, NULL, 10))
            return mock->comments->pdata[i];
    return NULL;
}

static Reply update_comment(GitHubMock *mock, const char *id, const cJSON *body)
{
    MockComment *comment = find_comment(mock, id);
    if (!comment)
        return not_found();
    if (!is_comment(body))
        return complain(mock, "the comment is empty or too long");
    g_free(comment->body);
    comment->body = g_strdup(json_string(body, "body"));
    comment->updated_s = ++mock->now_s;
    return reply_json(200, comment_json(mock, comment));
}

static Reply delete_comment(GitHubMock *mock, const char *id, G_GNUC_UNUSED const cJSON *body)
{
    return g_ptr_array_remove(mock->comments, find_comment(mock, id)) ? reply_text(204, "") : not_found();
}

static Reply add_reaction(GitHubMock *mock, G_GNUC_UNUSED const char *id, const cJSON *body)
{
    return json_string(body, "content") ? reply_text(201, "{}") : complain(mock, "the reaction has no content");
}

static Reply set_status(GitHubMock *mock, G_GNUC_UNUSED const char *commit, const cJSON *body)
{
    const char *state = json_string(body, "state"), *description = json_string(body, "description");
    if (!state || !g_regex_match_simple("^(error|failure|pending|success)$", state, 0, 0) || !description ||
        g_utf8_strlen(description, -1) > MAX_DESCRIPTION_CHARACTERS)
        return complain(mock, "the state or the description is not allowed");
    return reply_text(201, "{}");
}

static Reply fact(const char *format, const char *value, Reply (*otherwise)(void))
{
    if (!value)
        return otherwise();
    GString *text = g_string_new(format);
    g_string_replace(text, "VALUE", value, 1);
    return (Reply){ .status = 200, .body = g_string_free(text, false) };
}

static const struct {
    const char *pattern;
    Reply (*handle)(GitHubMock *mock, const char *captured, const cJSON *body);
} routes[] = {
    { "^GET " MOCK_COMMENTS "\\?per_page=100(?:&page=|)(\\d*)$", list_comments },
    { "^POST " MOCK_COMMENTS "()$", create_comment },
    { "^PATCH /issues/comments/(\\d+)$", update_comment },
    { "^DELETE /issues/comments/(\\d+)$", delete_comment },
    { "^POST /issues/comments/(\\d+)/reactions$", add_reaction },
    { "^POST /statuses/([0-9a-f]{40})$", set_status },
};

static Reply look_up(const GitHubMock *mock, const char *line)
{
    if (strcmp(line, "GET /user") == 0)
        return fact("{\"login\": \"VALUE\"}", mock->login, forbidden);
    if (strcmp(line, "GET /pulls/7") == 0)
        return fact("VALUE", mock->pull, not_found);
    if (g_str_has_prefix(line, "GET /pulls?state=open&head="))
        return fact("[VALUE]", mock->pull ? mock->pull : "", not_found);
    if (g_regex_match_simple("^GET /collaborators/[^/]+/permission$", line, 0, 0))
        return fact("{\"permission\": \"VALUE\"}", mock->permission, not_found);
    if (g_regex_match_simple("^GET /compare/[0-9a-f]{40}\\.\\.\\.[0-9a-f]{40}\\b", line, 0, 0))
        return fact("{\"merge_base_commit\": {\"sha\": \"VALUE\"}}", mock->merge_base, not_found);
    return not_found();
}

static const char *flaw_of(const ServedRequest *request, const cJSON *body)
{
    if (!strstr(request->head, "\r\nUser-Agent: benchbot/") ||
        !strstr(request->head, "\r\nAccept: application/vnd.github+json\r\n") ||
        !strstr(request->head, "\r\nX-GitHub-Api-Version: 2022-11-28\r\n"))
        return "a required header is missing";
    if (*request->body && (!strstr(request->head, "\r\nContent-Type: application/json\r\n") ||
                           !g_utf8_validate(request->body, -1, NULL) || !body))
        return "the body is not JSON";
    if (strstr(request->body, MOCK_TOKEN) || strstr(request->target, MOCK_TOKEN))
        return "the token is outside its header";
    return NULL;
}

static Reply answer(GitHubMock *mock, const ServedRequest *request)
{
    g_autoptr(cJSON) body = cJSON_Parse(request->body);
    const char *flaw = flaw_of(request, body);
    bool writes = strcmp(request->method, "GET") != 0;
    if (flaw)
        return complain(mock, flaw);
    if ((writes || strstr(request->head, "\r\nAuthorization:")) &&
        !strstr(request->head, "\r\nAuthorization: Bearer " MOCK_TOKEN "\r\n"))
        return reply_text(401, "{\"message\": \"Bad credentials\"}");
    if (writes && mock->read_only)
        return forbidden();

    g_autoptr(GRegex) root =
        g_regex_new("^.*?/api/v3(/repos/" MOCK_REPOSITORY "|/repositories/1|(?=/user))", 0, 0, NULL);
    g_autofree char *path = g_regex_replace_literal(root, request->target, -1, 0, "", 0, NULL);
    g_autofree char *line = g_strconcat(request->method, " ", path, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(routes); i++) {
        g_auto(GStrv) parts = g_regex_split_simple(routes[i].pattern, line, 0, 0);
        if (parts[1])
            return routes[i].handle(mock, parts[1], body);
    }
    return look_up(mock, line);
}

static bool is_request(const ServedRequest *request, const char *method, const char *path)
{
    return (method ? strcmp(request->method, method) == 0 : strcmp(request->method, "GET") != 0) &&
           strstr(request->target, path);
}

static Reply handle(ServedRequest *request, void *context)
{
    GitHubMock *mock = context;
    g_ptr_array_add(mock->requests, request);
    for (unsigned i = 0; i < mock->faults->len; i++) {
        Fault *fault = &g_array_index(mock->faults, Fault, i);
        if (fault->times == 0 || !is_request(request, fault->method, fault->path))
            continue;
        fault->times--;
        Reply lost = fault->takes_effect ? answer(mock, request) : (Reply){ 0 };
        g_free(lost.headers);
        g_free(lost.body);
        return (Reply){ fault->status, g_strdup(fault->headers), g_strdup(fault->body), fault->hang };
    }
    return answer(mock, request);
}

GitHubMock *github_mock_new(void)
{
    GitHubMock *mock = g_new(GitHubMock, 1);
    *mock = (GitHubMock){ .requests = g_ptr_array_new_with_free_func((GDestroyNotify)served_request_free),
                          .comments = g_ptr_array_new_with_free_func(comment_free),
                          .faults = g_array_new(false, false, sizeof(Fault)),
                          .complaints = g_string_new(NULL),
                          .last_id = FIRST_ID,
                          .now_s = FIRST_TIME_S,
                          .poster = MOCK_BOT,
                          .permission = "write" };
    mock->server = http_server_new(handle, mock);
    mock->api_url = g_strconcat(http_server_url(mock->server), "/api/v3", NULL);
    return mock;
}

void github_mock_free(GitHubMock *mock)
{
    http_server_free(mock->server);
    assert_string_equal(mock->complaints->str, "");
    g_free(mock->api_url);
    g_ptr_array_unref(mock->requests);
    g_ptr_array_unref(mock->comments);
    g_array_unref(mock->faults);
    g_string_free(mock->complaints, true);
    g_free(mock->pull);
    g_free(mock);
}

void github_mock_fault(GitHubMock *mock, Fault fault)
{
    fault.times = MAX(fault.times, 1);
    g_array_append_val(mock->faults, fault);
}

const MockComment *github_mock_only_comment(const GitHubMock *mock)
{
    assert_int_equal(mock->comments->len, 1);
    return mock->comments->pdata[0];
}

unsigned github_mock_count(const GitHubMock *mock, const char *method, const char *path)
{
    unsigned count = 0;
    for (unsigned i = 0; i < mock->requests->len; i++)
        count += is_request(mock->requests->pdata[i], method, path);
    return count;
}

const ServedRequest *github_mock_last(const GitHubMock *mock, const char *method, const char *path)
{
    for (unsigned i = mock->requests->len; i-- > 0;)
        if (is_request(mock->requests->pdata[i], method, path))
            return mock->requests->pdata[i];
    fail_at(__FILE__, __LINE__, "no request went to '%s'", path);
}
