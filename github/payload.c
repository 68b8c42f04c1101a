#include "github/payload.h"

#include <math.h>

const cJSON *payload_at(const cJSON *object, const char *path)
{
    g_auto(GStrv) keys = g_strsplit(path, ".", -1);
    for (char **key = keys; *key; key++)
        object = cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, *key) : NULL;
    return object;
}

char *payload_text(const cJSON *object, const char *path)
{
    const char *text = cJSON_GetStringValue(payload_at(object, path));
    return text ? g_utf8_make_valid(text, -1) : NULL;
}

bool payload_equals(const cJSON *object, const char *path, const char *text)
{
    return g_strcmp0(cJSON_GetStringValue(payload_at(object, path)), text) == 0;
}

char *payload_commit(const cJSON *object, const char *path)
{
    const char *text = cJSON_GetStringValue(payload_at(object, path));
    return github_is_commit_id(text) ? g_ascii_strdown(text, -1) : NULL;
}

gint64 payload_number(const cJSON *object, const char *path, gint64 most)
{
    double number = cJSON_GetNumberValue(payload_at(object, path));
    return number >= 1 && number <= (double)most && number == floor(number) ? (gint64)number : 0;
}

gint64 payload_time(const cJSON *object, const char *path)
{
    g_autofree char *text = payload_text(object, path);
    g_autoptr(GDateTime) time = text ? g_date_time_new_from_iso8601(text, NULL) : NULL;
    return time ? g_date_time_to_unix(time) : 0;
}

bool payload_is_fork(const cJSON *object, const char *path, const char *home)
{
    const cJSON *repository = payload_at(object, path);
    g_autofree char *name = payload_text(repository, "full_name");
    return repository && (!name || !home || g_ascii_strcasecmp(name, home) != 0);
}
