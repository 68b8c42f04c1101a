/* Fitting text into columns. Text is valid UTF-8 without control characters. */
#pragma once

#include <glib.h>

/* The columns that it takes in a fixed-width font: two for a wide character, none for a combining one. */
unsigned label_width(const char *text, size_t length);

/* At most `width` columns of it. The middle gives way to "…", since names tend to differ at their ends. */
char *label_shorten(const char *text, unsigned width);
