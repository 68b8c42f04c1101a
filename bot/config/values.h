/* From a key's text to its field. Errors say what was expected, and leave it to the caller to say where. */
#pragma once

#include "bot/config/keys.h"

/* Replaces the field of `key` in `object`. Not for mappings or lists of them. */
bool value_set(void *object, const Key *key, const char *text, GError **error);

/* Adds one element to a list of texts, names or paths. */
bool value_append(void *object, const Key *key, const char *text, GError **error);

bool value_set_variable(char ***env, const char *name, const char *value, GError **error);

/* An object of the section with the defaults. `values_free` frees it; an array of them takes that as its free function.
 */
void *values_new(const Section *section);
void values_free(void *object);

/* The copy shares its lists of sections. */
void *values_copy(const void *object);

/* Frees what the field of a key owns. */
void value_clear(void *object, const Key *key);
