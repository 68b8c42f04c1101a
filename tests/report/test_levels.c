#include "report/history/levels.h"
#include "tests/support/simulation.h"
#include "tests/support/testing.h"

enum { RUNS = 200, TRIALS = 300 };

/* Values around 100 with 2% of noise, of which `memory` carries over to the next run, and a share of slow outliers. */
static void fill(double *values, GRand *random, double memory, double outliers)
{
    double noise = random_normal(random);
    for (unsigned i = 0; i < RUNS; i++) {
        noise = memory * noise + sqrt(1 - memory * memory) * random_normal(random);
        values[i] = 100 * exp(0.02 * noise) * (g_rand_double(random) < outliers ? 1.5 + g_rand_double(random) : 1);
    }
}

static void scale_from(double *values, unsigned start, double factor)
{
    for (unsigned i = start; i < RUNS; i++)
        values[i] *= factor;
}

/* Where the levels after the first start: "60 80". */
static void expect_changes(const double *values, unsigned count, const char *expected)
{
    g_autoptr(GArray) levels = levels_find(values, count);
    g_autoptr(GString) starts = g_string_new(NULL);
    for (unsigned i = 1; i < levels->len; i++)
        g_string_append_printf(starts, "%s%u", i > 1 ? " " : "", g_array_index(levels, Level, i).start);
    assert_string_equal(starts->str, expected);
}

TEST(flat_series_have_one_level_despite_outliers_and_swings)
{
    static const double kinds[][2] = { { 0, 0 }, { 0, 0.1 }, { 0.6, 0 }, { 0.6, 0.05 } };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++) {
        unsigned false_changes = 0;
        for (unsigned trial = 0; trial < TRIALS; trial++) {
            double values[RUNS];
            fill(values, random, kinds[kind][0], kinds[kind][1]);
            g_autoptr(GArray) levels = levels_find(values, RUNS);
            false_changes += levels->len > 1;
        }
        assert_in_range(false_changes, 0, TRIALS / 100);
    }
}

TEST(a_step_of_three_times_the_noise_is_placed_within_two_runs)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    unsigned placed = 0;
    for (unsigned trial = 0; trial < TRIALS; trial++) {
        double values[RUNS];
        int start = g_rand_int_range(random, 20, RUNS - 20);
        fill(values, random, 0, 0.02);
        scale_from(values, (unsigned)start, trial % 2 ? 1.06 : 1 / 1.06);
        g_autoptr(GArray) levels = levels_find(values, RUNS);
        placed += levels->len == 2 && abs((int)g_array_index(levels, Level, 1).start - start) <= 2;
    }
    assert_in_range(placed, TRIALS * 90 / 100, TRIALS);
}

TEST(a_regression_and_its_fix_are_two_changes_and_a_blip_is_none)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    double values[RUNS];
    fill(values, random, 0, 0);
    values[20] = values[21] = values[RUNS - 1] = 130;
    expect_changes(values, RUNS, "");
    scale_from(values, 60, 1.2);
    scale_from(values, 68, 1 / 1.2);
    scale_from(values, 150, 0.5);
    expect_changes(values, RUNS, "60 68 150");
}

TEST(a_slow_drift_shows_as_steps)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    double values[RUNS];
    fill(values, random, 0, 0);
    for (unsigned i = 1; i < RUNS; i++)
        scale_from(values, i, 1.001);
    g_autoptr(GArray) levels = levels_find(values, RUNS);
    assert_true(g_array_index(levels, Level, levels->len - 1).value > 1.1 * g_array_index(levels, Level, 0).value);
}

TEST(the_band_is_two_standard_deviations_wide_each_way)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    double values[RUNS];
    fill(values, random, 0, 0.02);
    g_autoptr(GArray) levels = levels_find(values, RUNS);
    assert_near(g_array_index(levels, Level, 0).low, 96, 0.01);
    assert_near(g_array_index(levels, Level, 0).high, 104, 0.01);
}

TEST(series_without_noise_or_with_zeros_need_three_runs_and_half_a_percent)
{
    expect_changes((const double[]){ 7 }, 1, "");
    expect_changes((const double[]){ 0, 0, 0, 0, 0, 0 }, 6, "");
    expect_changes((const double[]){ 0, 0, 0, 5, 5, 5 }, 6, "3");
    expect_changes((const double[]){ -4, -4, -4, 4, 4, 4 }, 6, "3");
    expect_changes((const double[]){ 1000, 1000, 1000, 1010, 1010, 1010 }, 6, "3");
    expect_changes((const double[]){ 1000, 1000, 1000, 1003, 1003, 1003 }, 6, "");
    expect_changes((const double[]){ 1000, 1000, 1000, 1000, 2000, 2000 }, 6, "");
    expect_changes((const double[]){ 1e-300, 1e-300, 1e-300, 1e300, 1e300, 1e300 }, 6, "3");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flat_series_have_one_level_despite_outliers_and_swings),
        cmocka_unit_test(a_step_of_three_times_the_noise_is_placed_within_two_runs),
        cmocka_unit_test(a_regression_and_its_fix_are_two_changes_and_a_blip_is_none),
        cmocka_unit_test(a_slow_drift_shows_as_steps),
        cmocka_unit_test(the_band_is_two_standard_deviations_wide_each_way),
        cmocka_unit_test(series_without_noise_or_with_zeros_need_three_runs_and_half_a_percent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
