/* A repository's configuration, as the git program reads it. */
#pragma once

#include "bot/git/libgit2.h"

typedef struct {
    char *key;     /* with its section and its last part in lower case */
    char *value;   /* "true" for a key that stands alone */
    bool is_local; /* it belongs to this repository, and not to the user or the machine */
} Setting;

/* The Settings whose keys match the regular expression, in git's order: of two with one key, the later counts.
 * `repository` may be NULL. */
GArray *settings_find(git_repository *repository, const char *key_pattern);

/* The value of that key; NULL when it has none. */
char *settings_get(git_repository *repository, const char *key);

/* Whether it is a clone that leaves objects with a remote until they are needed. */
bool repository_is_partial(git_repository *repository);
