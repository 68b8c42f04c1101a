#include "report/util/limits.h"
#include "tests/support/reading.h"

typedef struct {
    const char *match;
    const char *name;
    const char *unit;
    const char *metric;
    PatternTake take;
    double scale;
} Given;

#define assert_finds(text, expected, ...) check_patterns(text, expected, (Given[]){ __VA_ARGS__, { 0 } }, __LINE__)

static void free_pattern(void *pattern)
{
    g_regex_unref(((Pattern *)pattern)->match);
    g_free(pattern);
}

/* An expected text that ends in a newline is the whole reading, and any other a part of it. */
static void check_patterns(const char *text, const char *expected, const Given *given, int line)
{
    g_autoptr(GPtrArray) patterns = g_ptr_array_new_with_free_func(free_pattern);
    for (; given->match; given++) {
        Pattern pattern = {
            .match = pattern_compile(given->match, NULL),
            .name = (char *)given->name,
            .unit = (char *)given->unit,
            .metric = (char *)given->metric,
            .take = given->take,
            .scale = given->scale,
        };
        g_ptr_array_add(patterns, g_memdup2(&pattern, sizeof pattern));
    }
    check_reading(text, &(ReadSettings){ .patterns = patterns }, expected, g_str_has_suffix(expected, "\n"), __FILE__,
                  line);
}

TEST(a_pattern_that_takes_a_part_of_a_number_is_an_error)
{
    assert_finds("took 12,345 secs", "only '345' of a longer number", { "([0-9.]+) secs", .name = "a" });
    assert_finds("took 12,345 secs", "only '345' of a longer number", { "took.*?([0-9.]+) secs", .name = "a" });
    assert_finds("took 125 secs", "only '5' of a longer number", { ".*(\\d+) secs", .name = "a" });
    assert_finds("took 1.5e-3 secs", "only '1.5' of a longer number", { "took ([0-9.]+)", .name = "a" });
    assert_finds("took 1.5e-3 secs", "only '3' of a longer number", { "([0-9.]+) secs", .name = "a" });
    assert_finds("a,12,345", "345", { "a,\\d+,(\\d+)", .name = "a" });
}

TEST(matches_are_samples_unless_one_is_taken)
{
    static const char text[] = "a: 1 ms\nb: 7 ms\na: 2 ms\na: 6 ms\n";
    assert_finds(text, "a = 2 x3\nb = 7\n", { .match = "^(?<name>\\w): (\\d+)" });
    assert_finds(text, "a = 1\nb = 7\n", { .match = "^(?<name>\\w): (\\d+)", .take = TAKE_FIRST });
    assert_finds(text, "a = 6\nb = 7\n", { .match = "^(?<name>\\w): (\\d+)", .take = TAKE_LAST });
}

TEST(numbered_matches_are_benchmarks_of_their_own)
{
    static const char text[] = "a: 1 ms, 5 B\nb: 7 ms, 6 B\na: 2 ms, 8 B\n";
    const Given time = { .match = "^(?<name>\\w): (\\d+)", .take = TAKE_NUMBERED };
    const Given heap = { .match = "^(?<name>\\w):.* (\\d+) B", .metric = "heap", .take = TAKE_NUMBERED };
    assert_finds(text, "a = 1\nb = 7\na #2 = 2\na [heap] = 5\nb [heap] = 6\na #2 [heap] = 8", time, heap);
}

TEST(groups_give_names_parameters_and_units)
{
    static const char text[] = "sort n=64 took 1,250.5 us\n";
    assert_finds(text, "sort/size=64 = 1250500 ns\n",
                 { .match = "(?<name>\\w+) n=(?P<size>\\d+) took (?<value>\\S+) (?<unit>\\w+)" });
    assert_finds(text, "sort-64 = 1250500 ns\n", { .match = "(\\w+) n=(?<size>\\d+) took (.*)", .name = "$1-${size}" });
}

TEST(patterns_add_metrics_and_scale_figures)
{
    assert_finds("rate 2.5 million\nheap 3 MB\n", "t = 2500000 keys/s higher\nt [heap] = 3 MB\n",
                 { .match = "rate (\\S+)", .name = "t", .unit = "keys/s", .scale = 1e6 },
                 { .match = "heap (\\d+)", .name = "t", .unit = "MB", .metric = "heap" });
}

TEST(finding_nothing_is_never_zero)
{
    assert_finds("no figure\n", "no benchmark was found", { .match = "took (\\d+)", .name = "t" });
    assert_finds("took 5\n", "t = 5\nwarning: pattern 2 of 2 matched nothing\n",
                 { .match = "took (\\d+)", .name = "t" }, { .match = "used (\\d+)", .name = "u" });
}

TEST(a_wrong_capture_names_its_line)
{
    assert_finds("x\ntook long\n", "line 2: 'long' is not a number", { .match = "took (\\S+)", .name = "t" });
    assert_finds("x\ntook 1,234\n", "line 2: '1,234' is ambiguous", { .match = "took (\\S+)", .name = "t" });
    assert_finds("took 5\n", "line 1: a match has no name", { .match = "took (\\S+)" });
}

TEST(a_long_text_loses_and_splits_no_match)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < 200; i++) {
        for (size_t j = 0; j < 97 * i; j++)
            g_string_append(text, "é");
        g_string_append(text, "12345 ms\n");
    }
    assert_finds(text->str, "t = 12345 x200\n", { .match = "(\\d+)", .name = "t" });
}

TEST(a_runaway_pattern_is_refused)
{
    g_autofree char *letters = g_strnfill(3 * (size_t)LIMIT_REGEX_MATCH_KIB * 1024, 'a');
    assert_finds("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!b5", "more than the limit of 100000 steps",
                 { .match = "^(?:a+)+b(\\d)", .name = "t" });
    assert_finds(letters, "a match is over the limit of 16 KiB", { .match = "(a+)", .name = "t" });
}

TEST(a_wrong_expression_is_quoted_as_written)
{
    g_autoptr(GError) error = NULL;
    assert_null(pattern_compile("took (\\d+", &error));
    assert_contains(error->message, "took (\\d+");
    assert_lacks(error->message, "LIMIT_MATCH");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pattern_that_takes_a_part_of_a_number_is_an_error),
        cmocka_unit_test(matches_are_samples_unless_one_is_taken),
        cmocka_unit_test(numbered_matches_are_benchmarks_of_their_own),
        cmocka_unit_test(groups_give_names_parameters_and_units),
        cmocka_unit_test(patterns_add_metrics_and_scale_figures),
        cmocka_unit_test(finding_nothing_is_never_zero),
        cmocka_unit_test(a_wrong_capture_names_its_line),
        cmocka_unit_test(a_long_text_loses_and_splits_no_match),
        cmocka_unit_test(a_runaway_pattern_is_refused),
        cmocka_unit_test(a_wrong_expression_is_quoted_as_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
