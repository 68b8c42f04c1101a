/* Turning bytes into the text that every parser expects. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Makes `text` valid UTF-8 ("?" for a byte that is not) with LF line ends, and without a byte-order mark or terminal
 * escape sequences. */
void text_clean(GString *text);

/* A whole file or pipe, cleaned. Refuses more than LIMIT_INPUT_MIB, and UTF-16. Errors name `path`. */
GString *text_read_file(const char *path, GError **error);

/* The line of `text` on which `position` lies, from 1. */
size_t text_line_at(const char *text, const char *position);

/* Frees *owned and puts `text`, which it takes, in its place. */
void text_replace(char **owned, char *text);

/* For sorting an array of strings, with qsort or g_ptr_array_sort. */
int compare_texts(const void *a, const void *b);

/* Adds a string to `texts`, which owns them, unless it is there already. */
void texts_add(GPtrArray *texts, const char *format, ...) G_GNUC_PRINTF(2, 3);
void texts_add_all(GPtrArray *texts, const GPtrArray *more);

/* Appends a copy of `text` to a NULL-terminated list, which may itself be NULL. */
void strv_append(char ***list, const char *text);

/* The same, unless it is there already. */
void strv_add(char ***list, const char *text);

/* Reads all of `text` as a number in C notation. "1,5" and "3 ms" are not numbers; "nan" and "inf" are. */
bool text_to_number(const char *text, double *number);

/* "s", unless `count` is 1. */
const char *plural(unsigned count);

/* Whether `text` could be a commit's id, whole or abbreviated. NULL is not. */
bool text_is_commit_id(const char *text);

/* The choice in the NULL-terminated `choices` that `word` may be a misspelling of, or NULL. */
const char *text_closest(const char *word, const char *const *choices);

/* "did you mean 'x'?" when a choice is close to `word`, else "expected one of: x, y". An empty first choice, which
 * stands for "not given", is left out. */
char *text_suggestion(const char *word, const char *const *choices);
