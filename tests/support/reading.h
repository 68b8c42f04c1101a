/* Reading a text in a test, and asserting what came of it. */
#pragma once

#include "report/formats/format.h"
#include "tests/support/testing.h"

/* `settings` may be NULL. Returns a line for each result, or the error's message after "error: ".
 * A line is "NAME [METRIC] = VALUE UNIT ±SPREAD% xSAMPLES higher" without the parts that do not apply, or
 * "NAME: STATUS (REASON)". Warnings follow, each after "warning: ". */
char *reading_describe(const char *text, const ReadSettings *settings);

/* Fails the test on an error. */
ResultSet *reading_results(const char *text, const ReadSettings *settings);

#define assert_reads(text, settings, expected) check_reading(text, settings, expected, true, __FILE__, __LINE__)
#define assert_reading_has(text, settings, part) check_reading(text, settings, part, false, __FILE__, __LINE__)

void check_reading(const char *text, const ReadSettings *settings, const char *expected, bool is_whole,
                   const char *file, int line);

/* `text` with every `old` replaced. */
char *text_with(const char *text, const char *old, const char *replacement);
