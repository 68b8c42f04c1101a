#include "github/http.h"

#include <curl/curl.h>
#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CURL, curl_easy_cleanup)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CURLU, curl_url_cleanup)

/* A page of a hundred comments of the greatest size is 26 MiB. */
enum { MAX_BODY_BYTES = 64 * 1024 * 1024 };

void http_response_clear(HttpResponse *response)
{
    g_free(response->failure);
    if (response->body)
        g_string_free(response->body, true);
    g_clear_pointer(&response->headers, g_hash_table_unref);
    *response = (HttpResponse){ 0 };
}

static size_t receive_body(char *bytes, G_GNUC_UNUSED size_t one, size_t length, void *body)
{
    return g_string_append_len(body, bytes, (gssize)length)->len <= MAX_BODY_BYTES ? length : 0;
}

static size_t receive_header(char *bytes, G_GNUC_UNUSED size_t one, size_t length, void *headers)
{
    g_autofree char *line = g_utf8_make_valid(bytes, (gssize)length);
    char *colon = strchr(line, ':');
    if (colon)
        g_hash_table_insert(headers, g_ascii_strdown(line, colon - line), g_strdup(g_strstrip(colon + 1)));
    return length;
}

static struct curl_slist *request_headers(const HttpRequest *request)
{
    struct curl_slist *headers = curl_slist_append(NULL, "Accept: application/vnd.github+json");
    headers = curl_slist_append(headers, "X-GitHub-Api-Version: 2022-11-28");
    headers = curl_slist_append(headers, "Expect:");
    if (request->json)
        headers = curl_slist_append(headers, "Content-Type: application/json");
    if (request->token) {
        g_autofree char *authorization = g_strconcat("Authorization: Bearer ", request->token, NULL);
        headers = curl_slist_append(headers, authorization);
    }
    return headers;
}

static bool is_passing_fault(CURLcode code)
{
    switch (code) {
    case CURLE_COULDNT_CONNECT:
    case CURLE_OPERATION_TIMEDOUT:
    case CURLE_SSL_CONNECT_ERROR:
    case CURLE_GOT_NOTHING:
    case CURLE_SEND_ERROR:
    case CURLE_RECV_ERROR:
    case CURLE_PARTIAL_FILE:
    case CURLE_HTTP2:
    case CURLE_HTTP2_STREAM:
        return true;
    default:
        return false;
    }
}

void http_send(const HttpRequest *request, HttpResponse *response)
{
    http_response_clear(response);
    response->body = g_string_new(NULL);
    response->headers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);

    /* A connection of its own each time: on a reused one that breaks, libcurl would silently repeat a POST. */
    char failure[CURL_ERROR_SIZE] = "";
    g_autoptr(CURL) curl = curl_easy_init();
    struct curl_slist *headers = request_headers(request);
    curl_easy_setopt(curl, CURLOPT_URL, request->url);
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request->method);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "benchbot/" BENCHBOT_VERSION);
    curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, (long)request->timeout_ms);
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, failure);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive_body);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, response->body);
    curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, receive_header);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, response->headers);
    if (request->json)
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request->json);

    CURLcode code = curl_easy_perform(curl);
    curl_slist_free_all(headers);
    if (code == CURLE_OK) {
        curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &response->status);
    } else {
        response->failure = g_strdup(*failure ? failure : curl_easy_strerror(code));
        response->hopeless = !is_passing_fault(code);
    }
}

const char *http_header(const HttpResponse *response, const char *name)
{
    return g_hash_table_lookup(response->headers, name);
}

static char *url_part(CURLU *url, CURLUPart which, unsigned flags)
{
    char *part = NULL;
    curl_url_get(url, which, &part, flags);
    char *copy = g_strdup(part);
    curl_free(part);
    return copy;
}

static char *origin_of(CURLU *url)
{
    g_autofree char *scheme = url_part(url, CURLUPART_SCHEME, 0);
    g_autofree char *host = url_part(url, CURLUPART_HOST, 0);
    g_autofree char *port = url_part(url, CURLUPART_PORT, CURLU_DEFAULT_PORT);
    return g_strjoin(" ", scheme, host, port, NULL);
}

/* With libcurl's own parser, so that what is checked is where it will connect. */
char *http_resolve_within_origin(const char *url, const char *reference)
{
    g_autoptr(CURLU) parsed = curl_url();
    if (curl_url_set(parsed, CURLUPART_URL, url, 0) != CURLUE_OK)
        return NULL;
    g_autofree char *before = origin_of(parsed);
    if (curl_url_set(parsed, CURLUPART_URL, reference, 0) != CURLUE_OK)
        return NULL;
    g_autofree char *after = origin_of(parsed);
    return g_ascii_strcasecmp(before, after) == 0 ? url_part(parsed, CURLUPART_URL, 0) : NULL;
}
