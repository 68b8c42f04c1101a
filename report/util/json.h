/* The one way in and out of cJSON. Getters take NULL and values of any type. */
#pragma once

#include <cJSON.h>
#include <glib.h>
#include <stdbool.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

/* Parses the NUL-terminated `text`. Bare NaN and Infinity become null; trailing text is an error.
 * Errors start with "line L, column C: ". */
cJSON *json_parse(const char *text, GError **error);

/* For reading a long text one value at a time. Errors are as json_parse's, and leave `position` at the fault. */
typedef struct {
    const char *text; /* all of it, for counting lines */
    const char *end;  /* its NUL */
    const char *position;
} JsonCursor;

/* Parses the value at the cursor, and moves past it. */
cJSON *json_cursor_parse(JsonCursor *cursor, GError **error);

/* Moves past `token` if it comes next, and in any case past white space. */
bool json_cursor_accept(JsonCursor *cursor, char token);
bool json_cursor_expect(JsonCursor *cursor, char token, GError **error);

/* `element` lives until the call returns, and its text starts at `start`. Returns whether to go on. */
typedef bool (*JsonVisitor)(const cJSON *element, const char *start, void *data);

/* Walks the array at the cursor with one element in memory at a time. False, with no error, if `visit` stops it. */
bool json_cursor_each(JsonCursor *cursor, JsonVisitor visit, void *data, GError **error);

const cJSON *json_member(const cJSON *object, const char *key);

/* NULL unless the member is a string. */
const char *json_string(const cJSON *object, const char *key);

/* NAN unless the member is a finite number. */
double json_number(const cJSON *object, const char *key);

/* A number that reads back exactly; null unless finite. */
cJSON *json_new_number(double number);

/* These two leave the member out when the value is NULL or not finite. */
void json_add_string(cJSON *object, const char *key, const char *value);
void json_add_number(cJSON *object, const char *key, double number);

/* Like json_add_string, for untrusted text: secrets are hidden in it. */
void json_add_text(cJSON *object, const char *key, const char *value);
