/* Recognising a known text where it was escaped for an address, JSON or a regular expression. */
#pragma once

#include <stddef.h>

/* The first byte of what the escape at the start of `text` stands for; the text's own first byte when it has none. */
char escapes_first_byte(const char *text);

/* How many bytes at the start of `text` spell `plain`, or 0. Each of its characters may stand as it is, as %XX in
 * either case, as \uXXXX, or after a backslash. A space in it matches any run of white space and "+". */
size_t escapes_match(const char *text, const char *plain);
