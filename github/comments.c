#include "github/comments.h"

#include <string.h>

#include "github/rest.h"

#define PERMISSION "pull-requests: write"

typedef struct {
    unsigned pull;
    gint64 after;
} Place;

void comment_free(Comment *comment)
{
    if (!comment)
        return;
    g_free(comment->author);
    g_free(comment->body);
    g_free(comment->url);
    g_free(comment);
}

static Comment *read_comment(const cJSON *object)
{
    Comment *comment = g_new(Comment, 1);
    char *body = payload_text(object, "body");
    *comment = (Comment){ .id = payload_number(object, "id", PAYLOAD_MAX_ID),
                          .author = payload_text(object, "user.login"),
                          .body = body ? body : g_strdup(""),
                          .url = payload_text(object, "html_url"),
                          .updated_s = payload_time(object, "updated_at") };
    return comment;
}

static cJSON *list(const GitHub *github, unsigned pull, GError **error)
{
    g_autofree char *path = g_strdup_printf("issues/%u/comments?per_page=100", pull);
    return rest_list(github, &(Call){ "GET", path, .permission = PERMISSION }, error);
}

GPtrArray *github_list_comments(const GitHub *github, unsigned pull, GError **error)
{
    g_autoptr(cJSON) objects = list(github, pull, error);
    if (!objects)
        return NULL;
    GPtrArray *comments = g_ptr_array_new_with_free_func((GDestroyNotify)comment_free);
    const cJSON *object = NULL;
    cJSON_ArrayForEach (object, objects)
        g_ptr_array_add(comments, read_comment(object));
    return comments;
}

static bool find_posted(const GitHub *github, const Call *call, cJSON **found, GError **error)
{
    const Place *place = call->context;
    g_autofree char *sent = payload_text(call->body, "body");
    g_autoptr(cJSON) objects = list(github, place->pull, error);
    const cJSON *object = NULL;
    cJSON_ArrayForEach (object, objects) {
        g_autoptr(Comment) comment = read_comment(object);
        if (comment->id > place->after && strcmp(g_strchomp(comment->body), g_strchomp(sent)) == 0) {
            *found = cJSON_Duplicate(object, true);
            break;
        }
    }
    return objects != NULL;
}

Comment *github_create_comment(const GitHub *github, unsigned pull, const char *body, gint64 after, GError **error)
{
    g_autofree char *path = g_strdup_printf("issues/%u/comments", pull);
    g_autoptr(cJSON) json = rest_body("body", body);
    const Call call = { "POST", path, json, PERMISSION, find_posted, &(Place){ pull, after } };
    g_autoptr(cJSON) answer = rest_send(github, &call, error);
    if (payload_number(answer, "id", PAYLOAD_MAX_ID))
        return read_comment(answer);
    if (answer)
        github_error(error, "the answer is not a new comment; check GITHUB_API_URL");
    return NULL;
}

/* `rest` follows the comment's own path. */
static bool change(const GitHub *github, const char *method, gint64 id, const char *rest, const cJSON *body,
                   GError **error)
{
    g_autofree char *path = g_strdup_printf("issues/comments/%" G_GINT64_FORMAT "%s", id, rest);
    g_autoptr(cJSON) answer = rest_send(github, &(Call){ method, path, body, .permission = PERMISSION }, error);
    return answer != NULL;
}

bool github_update_comment(const GitHub *github, gint64 id, const char *body, GError **error)
{
    g_autoptr(cJSON) json = rest_body("body", body);
    return change(github, "PATCH", id, "", json, error);
}

bool github_delete_comment(const GitHub *github, gint64 id, GError **error)
{
    GError *failure = NULL;
    change(github, "DELETE", id, "", NULL, &failure);
    return rest_forgive_not_found(failure, error);
}

bool github_react(const GitHub *github, gint64 id, const char *reaction, GError **error)
{
    g_autoptr(cJSON) json = rest_body("content", reaction);
    return change(github, "POST", id, "/reactions", json, error);
}
