/* Taking benchmarks' names apart, and keeping them the same from one launch to the next. */
#pragma once

#include <stdbool.h>

#include "report/model/params.h"

/* Moves the parameters of a name such as "sort/1024/threads:2" to *params, and returns the family that is left.
 * A part is a parameter when it is a number (`arg`, `arg2`, ...), or a key and a value joined by `joint`. */
char *name_split_params(const char *name, char joint, Params **params);

/* Adds the pairs of a list such as "api=sycl size=64". A piece without `joint` continues the value before it. */
void name_read_pairs(const char *list, const char *separator, const char *joint, Params **params);

/* The words of `text`, however much space parts them. Past LIMIT_COLUMNS, they are left out. */
char **name_words(const char *text);

/* Whether `name` may hold the checkout's path `root` or a temporary folder. Either may be NULL. */
bool name_has_local_path(const char *name, const char *root);

/* `name` with paths made relative to `root`, and "$TMP" for each temporary folder. NULL for NULL. */
char *name_without_local_paths(const char *name, const char *root);
