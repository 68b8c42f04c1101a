#include "report/model/order.h"
#include "report/render/figures.h"
#include "report/util/decimal.h"
#include "tests/support/testing.h"

static void assert_figure(char *figure, const char *expected)
{
    assert_string_equal(figure, expected);
    g_free(figure);
}

TEST(a_value_has_three_or_four_digits_and_a_fitting_unit)
{
    static const struct {
        double value;
        const char *unit, *expected;
    } cases[] = {
        { 41200, "ns", "41.2 µs" },
        { 0.08399999999999999, "ms", "84.0 µs" },
        { 999.7, "ns", "1.000 µs" },
        { 0.412, "ns", "0.412 ns" },
        { 7.2e12, "ns", "7200 s" },
        { 0, "ns", "0 ns" },
        { -0.0, "B", "0 B" },
        { -2500, "ns", "-2.50 µs" },
        { 9.1, "GB/s", "9.10 GB/s" },
        { 0.13, "GB/s", "130.0 MB/s" },
        { 1536, "KiB", "1.500 MiB" },
        { 64, "B/op", "64 B" },
        { 3, "allocs/op", "3 allocs/op" },
        { 178.291413, "M keys/sec", "178.3 M keys/sec" },
        { 17829.1, "M keys/sec", "17829 M keys/sec" },
        { 2.5e9, "items/s", "2.50G items/s" },
        { 0.00123, "", "0.001230" },
        { 1e-9, "error", "1.00e-09 error" },
        { 1e300, "ns", "1.00e+291 s" },
        { NAN, "ns", "–" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_figure(figure_value(cases[i].value, cases[i].unit, cases[i].value), cases[i].expected);
}

TEST(the_sides_of_a_row_share_a_scale_unless_they_are_far_apart)
{
    assert_figure(figure_value(1020, "ns", figure_reference(980, 1020)), "1020 ns");
    assert_figure(figure_value(206200, "ns", figure_reference(178300, 206200)), "206.2 µs");
    assert_figure(figure_value(5e9, "ns", figure_reference(20, 5e9)), "5.00 s");
    assert_figure(figure_value(5e6, "ns", figure_reference(NAN, 5e6)), "5.00 ms");
}

TEST(percentages_have_a_sign_only_when_they_show_a_change)
{
    assert_figure(figure_change(0.097), "+9.7%");
    assert_figure(figure_change(-0.5), "-50.0%");
    assert_figure(figure_change(-0.0001), "0.0%");
    assert_figure(figure_change(12.5), "+1250%");
    assert_figure(figure_percent(0.987), "98.7%");
    assert_figure(figure_percent(INFINITY), "–");
}

static char *exact(double number)
{
    GString *out = g_string_new(NULL);
    decimal_append_exact(out, number);
    return g_string_free(out, false);
}

static void assert_reads_back(double number)
{
    g_autofree char *text = exact(number);
    if (g_ascii_strtod(text, NULL) != number)
        fail_msg("%.17g was written as %s", number, text);
}

TEST(exact_numbers_are_short_where_they_can_be)
{
    assert_figure(exact(41200), "41200");
    assert_figure(exact(-0.02), "-0.02");
    assert_figure(exact(0), "0");
    assert_figure(exact(0.1 + 0.2), "0.30000000000000004");
}

TEST(exact_numbers_read_back_as_the_same_double)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 300000; i++)
        assert_reads_back(g_rand_double_range(random, -1, 1) * pow(10, g_rand_int_range(random, -8, 18)));
    for (int power = -60; power < 60; power++) {
        double edges[] = { pow(10, power), pow(10, power), pow(2, power), pow(2, power) };
        for (int step = 0; step < 200; step++) {
            assert_reads_back(edges[step % 4]);
            edges[step % 4] = nextafter(edges[step % 4], step % 2 ? 0 : INFINITY);
        }
    }
}

TEST(durations_are_rough)
{
    assert_figure(figure_duration(0.0215), "22 ms");
    assert_figure(figure_duration(0.42), "0.4 s");
    assert_figure(figure_duration(42.4), "42 s");
    assert_figure(figure_duration(170), "3 min");
    assert_figure(figure_duration(5400), "1.5 h");
}

TEST(numbers_in_text_are_ordered_by_size)
{
    static const char *const ascending[][7] = {
        { "2^8", "1000", "2^16", "2^20", "1e7" },
        { "F32", "I8", "I16", "I128" },
        { "-10", "-1", "0", "0.5", "0.544", "10" },
        { "512", "4k", "64K", "1M", "2G" },
        { "100B", "64KiB", "1MiB" },
        { "500us", "1ms", "2s" },
        { "case-2", "case-10" },
        { "8x8", "8x16", "16x8" },
        { "01", "1", "alpha", "Beta" },
        { "sort", "sort/9", "sort/10", "sort/10/a" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ascending); i++)
        for (const char *const *low = ascending[i]; *low; low++)
            for (const char *const *high = low + 1; *high; high++)
                if (natural_compare(*low, *high) >= 0 || natural_compare(*high, *low) <= 0)
                    fail_msg("'%s' should come before '%s'", *low, *high);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_has_three_or_four_digits_and_a_fitting_unit),
        cmocka_unit_test(the_sides_of_a_row_share_a_scale_unless_they_are_far_apart),
        cmocka_unit_test(percentages_have_a_sign_only_when_they_show_a_change),
        cmocka_unit_test(exact_numbers_are_short_where_they_can_be),
        cmocka_unit_test(exact_numbers_read_back_as_the_same_double),
        cmocka_unit_test(durations_are_rough),
        cmocka_unit_test(numbers_in_text_are_ordered_by_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
