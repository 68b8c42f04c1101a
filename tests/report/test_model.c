/* Text, JSON, units and result sets: what every reader stands on. */
#include "report/util/json.h"
#include "report/util/limits.h"
#include "report/util/text.h"
#include "tests/support/reading.h"

static void assert_cleans_to(const char *raw, const char *expected)
{
    g_autoptr(GString) text = g_string_new(raw);
    text_clean(text);
    assert_string_equal(text->str, expected);
}

TEST(cleaning_leaves_plain_text)
{
    assert_cleans_to("\xef\xbb\xbf"
                     "a\r\nb\rc\r\r\n",
                     "a\nb\nc\n");
    assert_cleans_to("\033[1;32ma\033[0m\033(B\033]8;;https://example.org\033\\b\033]8;;\a\033", "ab");
    assert_cleans_to("a\xff"
                     "b",
                     "a\ufffdb");
}

TEST(only_whole_numbers_in_c_notation_are_numbers)
{
    double number = 0;
    assert_true(text_to_number("-1.5e3", &number));
    assert_near(number, -1500, 0);
    static const char *const others[] = { "", "1,5", "3 ms", "0x10" };
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        assert_false(text_to_number(others[i], &number));
}

static void assert_json_error(const char *text, const char *message)
{
    g_autoptr(GError) error = NULL;
    assert_null(json_parse(text, &error));
    assert_contains(error->message, message);
}

TEST(json_takes_nan_as_null_but_not_in_strings)
{
    g_autoptr(cJSON) json = json_parse("{\"a\": NaN, \"b\": \"\\\"NaN\", \"c\": [-Infinity, inf], \"d\": 2}\n", NULL);
    assert_true(cJSON_IsNull(json_member(json, "a")));
    assert_string_equal(json_string(json, "b"), "\"NaN");
    assert_near(json_number(json, "d"), 2, 0);
    assert_null(json_member(json_member(json, "c"), "a"));
}

TEST(json_errors_say_where)
{
    assert_json_error("{\"é\": NaN,\n \"é\": NaN, \"b\": oops}", "line 2, column 17: not valid JSON");
    assert_json_error("[1,\n2", "line 2, column 2: the JSON is cut off");
    assert_json_error("[\"a b, c", "the JSON is cut off");
    assert_json_error("", "the JSON is cut off");
    assert_json_error("{} x", "line 1, column 4: not valid JSON: more text follows");
    g_autofree char *deep = g_strnfill(5000, '[');
    assert_json_error(deep, "nested deeper than the limit of 1000");
}

TEST(json_numbers_read_back_exactly)
{
    g_autoptr(cJSON) written = json_new_number(0.1 + 0.2);
    g_autoptr(cJSON) read = json_parse(written->valuestring, NULL);
    assert_true(cJSON_GetNumberValue(read) == 0.1 + 0.2);
}

TEST(units_convert_across_spellings)
{
    static const struct {
        const char *from, *to;
        double factor;
    } cases[] = {
        { "µs", "μs", 1 },
        { "ms/op", "us", 1e3 },
        { "KiB", "bytes", 1024 },
        { "GB/s", "bytes_per_second", 1e9 },
        { "ops/ms", "ops/sec", 1e3 },
        { "M keys/sec", "keys/s", 1e6 },
        { "Gelem/s", "Melem/s", 1e3 },
        { "Mb/s", "MB/s", NAN },
        { "ms", "MB", NAN },
        { "ops/s", "ops", NAN },
        { "Messages", "essages", NAN },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_near(unit_factor(cases[i].from, cases[i].to), cases[i].factor, 1e-12);
}

TEST(only_rates_are_better_when_higher)
{
    static const char *const higher[] = { "req/s", "items_per_second", "GFLOPS", "fps", "kHz", "Mbps", "ops/min" };
    static const char *const lower[] = { "", "ns/op", "B/op", "allocs/op", "Percent", "ms/s", "s/it" };
    for (size_t i = 0; i < G_N_ELEMENTS(higher); i++)
        assert_int_equal(unit_better(higher[i]), BETTER_HIGHER);
    for (size_t i = 0; i < G_N_ELEMENTS(lower); i++)
        assert_int_equal(unit_better(lower[i]), BETTER_LOWER);
}

TEST(repeats_are_samples_whatever_the_order_of_parameters)
{
    assert_reads("[{\"name\": \"a\", \"params\": {\"x\": 1, \"y\": 2}, \"value\": 1, \"unit\": \"ms\"},"
                 " {\"name\": \"a\", \"params\": {\"y\": 2, \"x\": 1}, \"value\": 3000, \"unit\": \"us\"}]",
                 NULL, "a/x=1/y=2 = 2000000 ns x2\n");
}

TEST(one_failed_repeat_fails_a_result_and_a_skipped_one_does_not)
{
    assert_reads("name,value,status\na,1,ok\na,,failed\na,1,ok\nb,,skipped\nb,2,ok\nb,,skipped\n", NULL,
                 "a: failed ()\nb = 2\n");
}

/* `before`, then `middle` so often with each "#" as its number, then `after`. */
static void assert_refused(const char *before, const char *middle, int count, const char *after, const char *message)
{
    g_autoptr(GString) text = g_string_new(before);
    const char *hash = strchrnul(middle, '#');
    for (int i = 0; i < count; i++) {
        g_string_append_len(text, middle, hash - middle);
        if (*hash)
            g_string_append_printf(text, "%d%s", i, hash + 1);
    }
    assert_reading_has(g_string_append(text, after)->str, NULL, message);
}

TEST(input_past_a_limit_is_refused)
{
    assert_refused("[{\"value\": 1, \"name\": \"", "a", LIMIT_NAME_BYTES + 1, "\"}]",
                   "name is over the limit of 4096 bytes");
    assert_refused("[{\"name\": \"a\", \"value\": 1, \"params\": {", "\"p#\": 1,", 1000, "\"q\": 1}}]",
                   "more parameters than the limit of 64");
    assert_refused("[", "{\"name\": \"b#\", \"value\": 1},", LIMIT_RESULTS + 1, "{}]",
                   "more results than the limit of 200000");
    assert_refused("<Catch>", "<a>", 1000, "", "XML is nested deeper than the limit of 64");
    assert_refused("name,value", ",c#", 2000, "\n", "more columns than the limit of 1000");
    assert_refused("name,value\n", "a", LIMIT_LINE_BYTES, ",1\n", "line 2: the line is over the limit");
    assert_refused("goos: linux", "\n", LIMIT_ITEMS + 1, "", "more lines or entries than the limit");
}

TEST(a_metric_gets_the_role_that_harnesses_mean_by_it_unless_its_reader_knows_better)
{
    static const char *const cases[][3] = {
        { NULL, "ns/op", "time" },
        { "cpu_time", "s", "time" },
        { "p50", "ms", "time" },
        { "step99", "ms", "time" },
        { "P99.9", "ms", "tail" },
        { "p0.999", "us/op", "tail" },
        { "wait p(95)", "ms", "tail" },
        { "gc.alloc.rate", "MB/sec", "rate" },
        { "peak_memory", "B", "memory" },
        { NULL, "KiB", "size" },
        { "B/op", "B/op", "count" },
        { NULL, "instructions", "count" },
        { "http_req_failed", "%", "errors" },
        { "ratio", "", "other" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_string_equal(role_names[role_by_convention(cases[i][0], cases[i][1])], cases[i][2]);

    g_autoptr(ResultSet) set = result_set_new();
    result_set_add(
        set, &(Reading){ "a", .unit = "B", .role = ROLE_MEMORY, .samples = &(double){ 1 }, .sample_count = 1 }, NULL);
    assert_int_equal(((const Result *)set->results->pdata[0])->role, ROLE_MEMORY);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_metric_gets_the_role_that_harnesses_mean_by_it_unless_its_reader_knows_better),
        cmocka_unit_test(cleaning_leaves_plain_text),
        cmocka_unit_test(only_whole_numbers_in_c_notation_are_numbers),
        cmocka_unit_test(json_takes_nan_as_null_but_not_in_strings),
        cmocka_unit_test(json_errors_say_where),
        cmocka_unit_test(json_numbers_read_back_exactly),
        cmocka_unit_test(units_convert_across_spellings),
        cmocka_unit_test(only_rates_are_better_when_higher),
        cmocka_unit_test(repeats_are_samples_whatever_the_order_of_parameters),
        cmocka_unit_test(one_failed_repeat_fails_a_result_and_a_skipped_one_does_not),
        cmocka_unit_test(input_past_a_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
