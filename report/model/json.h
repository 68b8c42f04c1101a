/* The one way in and out of cJSON. Getters take NULL and values of any type. */
#pragma once

#include <cJSON.h>
#include <glib.h>
#include <stdbool.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

/* Parses the NUL-terminated `text`. Bare NaN and Infinity become null; trailing text is an error.
 * Errors start with "line L, column C: ". */
cJSON *json_parse(const char *text, GError **error);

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
