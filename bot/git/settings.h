/* A repository's configuration, as git reads it. */
#pragma once

#include "bot/git/libgit2.h"

typedef struct {
    char *key;     /* with its section and its last part in lower case */
    char *value;   /* "true" for a key that stands alone */
    bool is_local; /* it belongs to this repository, and not to the user or the machine */
} Setting;

/* All Settings, from the files and variables in which git looks, but read by libgit2. NULL when it cannot read them. */
GArray *settings_read(git_repository *repository);

/* The Settings whose keys match the regular expression, in git's order: of two with one key, the later counts.
 * `repository` may be NULL. */
GArray *settings_find(git_repository *repository, const char *key_pattern);

/* The value of a key, spelt as in a Setting; NULL when it has none. */
char *settings_get(git_repository *repository, const char *key);

/* The value of a key that is true or false, or else `otherwise`. */
bool settings_get_flag(git_repository *repository, const char *key, bool otherwise);

/* The file that a key such as "core.excludesfile" names, or else git's `usual` one among the user's settings. */
char *settings_get_path(git_repository *repository, const char *key, const char *usual);

/* Whether it is a clone that leaves objects with a remote until they are needed. */
bool repository_is_partial(git_repository *repository);
