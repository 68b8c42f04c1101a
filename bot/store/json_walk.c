#include "bot/store/json_walk.h"

#include "report/util/error.h"
#include "report/util/text.h"

enum { MOST_KEPT_MEMBERS = 1000 };

bool json_walk_members(JsonCursor *cursor, MemberReader read, void *data, GError **error)
{
    if (!json_cursor_expect(cursor, '{', error))
        return false;
    if (json_cursor_accept(cursor, '}'))
        return true;
    do {
        g_autoptr(cJSON) key = json_cursor_parse(cursor, error);
        if (!key || !json_cursor_expect(cursor, ':', error) ||
            !read(cursor, cJSON_IsString(key) ? key->valuestring : "", data, error))
            return false;
    } while (json_cursor_accept(cursor, ','));
    return json_cursor_expect(cursor, '}', error);
}

bool json_walk_keep(JsonCursor *cursor, const char *key, cJSON *object, GError **error)
{
    if (cJSON_GetArraySize(object) >= MOST_KEPT_MEMBERS)
        return input_error(error, "an object has more than %d members", MOST_KEPT_MEMBERS);
    cJSON *value = json_cursor_parse(cursor, error);
    return value && cJSON_AddItemToObject(object, key, value);
}

bool json_walk_end(JsonCursor *cursor, GError **error)
{
    /* A script may end with a semicolon. */
    while (json_cursor_accept(cursor, ';'))
        continue;
    return cursor->position == cursor->end ||
           input_error(error, "line %zu: there is more after the JSON", text_line_at(cursor->text, cursor->position));
}
