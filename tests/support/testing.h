/* cmocka, and the assertions that it lacks. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define TEST(name) static void name(G_GNUC_UNUSED void **state)

/* Fails the test. Unlike cmocka's own failures, static analysis knows that it does not return. */
G_GNUC_NORETURN void fail_at(const char *file, int line, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* For a condition that the following lines depend on. */
#define require(condition) ((condition) ? (void)0 : fail_at(__FILE__, __LINE__, "not so: %s", #condition))

#define assert_no_error(error) ((error) ? fail_at(__FILE__, __LINE__, "error: %s", (error)->message) : (void)0)
#define assert_contains(text, part) check_contains(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains(text, part, false, __FILE__, __LINE__)

/* Within `tolerance` of each other, relative to the larger or to 1, whichever is more. NAN is near only NAN. */
#define assert_near(actual, expected, tolerance) check_near(actual, expected, tolerance, __FILE__, __LINE__)

/* Compares with tests/golden/NAME, or rewrites that file when UPDATE_GOLDEN is set. */
#define assert_golden(name, text) check_golden(name, text, __FILE__, __LINE__)

void check_contains(const char *text, const char *part, bool wanted, const char *file, int line);
void check_near(double actual, double expected, double tolerance, const char *file, int line);
void check_golden(const char *name, const char *text, const char *file, int line);

/* A file of the project, such as "docs/formats.md". */
char *source_file_read(const char *relative_path);
