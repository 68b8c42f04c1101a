/* Spelling a choice of benchmarks. Their names are untrusted, and stay text. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* `text` with a backslash before each of the `special` characters. */
char *filter_escape(const char *text, const char *special);

/* A regular expression that matches `text`, in the dialects of POSIX, C++, Go, Rust, Java and JavaScript alike. */
char *filter_literal(const char *text);

/* What `spell` makes of each selector, with `separator` between. */
char *filter_join(const GPtrArray *selectors, char *(*spell)(const char *selector), const char *separator);

/* "^(a|b)$" */
char *filter_of_names(const GPtrArray *selectors);
