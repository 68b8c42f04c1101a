/* Numbers as people and programs write them: "1,234.5", "1.234,5", "1 234", "12.5 ms", "± 3%". */
#pragma once

#include <stdbool.h>

#include "report/formats/source.h"

/* As a decimal mark: neither "1,234" nor "1.234" can be read. */
#define DECIMAL_IN_DOUBT '?'

/* The decimal mark that the number at the start of `text` gives away: '.', ',', or 0 when it could be either. */
char number_decimal_mark(const char *text);

/* Reads the number at the start of `text`, and returns what follows it and any space; NULL when there is none.
 * `decimal` settles "1,234" and "1.234". When it is 0 a point is decimal, and the former is no number. */
const char *number_scan(const char *text, char decimal, double *number);

/* The number at the start of `text` by a harness that writes English, or NAN. */
double number_english(const char *text);

/* The worth of the last digit of `text`, which was read as `value`: 0.01 for "2.50". Zero when that is not known. */
double number_step(const char *text, double value);

/* For a user's figure, which may be followed by a unit: returns that, or "". Fails the source, returning NULL, when
 * `text` is ambiguous or no number. */
const char *number_read(Source *source, const char *text, char decimal, double *number);

/* The unit of a figure that is followed by `suffix`, and for which `stated` (or NULL) was given elsewhere. Fails the
 * source when the two disagree, as for "12k" in ops/s. */
const char *number_unit(Source *source, const char *suffix, const char *stated);

/* A spread such as "± 3.1%", "0.2" or "stddev: 20 us", as a share of `value`; NAN when it cannot be read. */
double number_spread(const char *text, char decimal, double value, const char *unit);

/* Whether `text` says that there is no figure: "", "N/A", "-", "null". */
bool number_is_absent(const char *text);
