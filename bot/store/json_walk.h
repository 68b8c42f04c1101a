/* Reading a JSON object whose one long member is never in memory as a tree. */
#pragma once

#include "report/util/json.h"

/* Moves the cursor past the value of the member `key`. */
typedef bool (*MemberReader)(JsonCursor *cursor, const char *key, void *data, GError **error);

bool json_walk_members(JsonCursor *cursor, MemberReader read, void *data, GError **error);

/* For a MemberReader: parses the value, and makes it a member of `object`. */
bool json_walk_keep(JsonCursor *cursor, const char *key, cJSON *object, GError **error);

/* Fails unless only white space is left. */
bool json_walk_end(JsonCursor *cursor, GError **error);
