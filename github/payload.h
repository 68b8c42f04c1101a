/* Reading GitHub's JSON, for this folder alone. A path such as "head.repo.full_name" may lead nowhere. */
#pragma once

#include <cJSON.h>
#include <glib.h>

#include "github/client.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

const cJSON *payload_at(const cJSON *object, const char *path);

/* Valid UTF-8; NULL unless it is a string. */
char *payload_text(const cJSON *object, const char *path);

bool payload_equals(const cJSON *object, const char *path, const char *text);

/* NULL unless it is a full commit id. */
char *payload_commit(const cJSON *object, const char *path);

/* 0 unless it is a whole number from 1 to `most`. */
gint64 payload_number(const cJSON *object, const char *path, gint64 most);

/* Seconds since 1970; 0 unless it is a time in ISO 8601. */
gint64 payload_time(const cJSON *object, const char *path);

/* The largest id that a JSON number holds exactly. */
#define PAYLOAD_MAX_ID (G_GINT64_CONSTANT(1) << 53)

/* Whether the repository object at `path` is another than `home`, "owner/name". One that was deleted is. */
bool payload_is_fork(const cJSON *object, const char *path, const char *home);
