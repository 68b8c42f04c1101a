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

static const double no_spreads[RUNS];

static GArray *levels_of(const double *values, unsigned count)
{
    return levels_find(&(Runs){ values, no_spreads, count, false }, &(Tail){ 0 });
}

/* Where the steps are, the stretches that drift, and how many runs at the end stand apart: "60 80-120 tail 2". */
static char *describe(Runs runs)
{
    Tail tail;
    g_autoptr(GArray) levels = levels_find(&runs, &tail);
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < levels->len; i++) {
        const Level *level = &g_array_index(levels, Level, i);
        if (level->is_step)
            g_string_append_printf(text, "%u ", level->start);
        if (level->first != level->last)
            g_string_append_printf(text, "%u-%u ", level->start, level->end);
    }
    if (tail.count > 0)
        g_string_append_printf(text, "tail %u", tail.count);
    return g_strchomp(g_string_free(text, false));
}

static void expect_changes(const double *values, unsigned count, const char *expected)
{
    g_autofree char *found = describe((Runs){ values, no_spreads, count, false });
    assert_string_equal(found, expected);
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
            g_autoptr(GArray) levels = levels_of(values, RUNS);
            false_changes +=
                levels->len > 1 || g_array_index(levels, Level, 0).first != g_array_index(levels, Level, 0).last;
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
        g_autoptr(GArray) levels = levels_of(values, RUNS);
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
    expect_changes(values, RUNS, "tail 1");
    scale_from(values, 60, 1.2);
    scale_from(values, 68, 1 / 1.2);
    scale_from(values, 150, 0.5);
    expect_changes(values, RUNS, "60 68 150 tail 1");
}

TEST(on_a_machine_that_is_seldom_idle_lucky_runs_are_no_level)
{
    static const unsigned lucky[] = { 12, 31, 50, 51, 53, 54, 77, 118, 141, 160, 161, 162, 185 };
    g_autoptr(GRand) random = g_rand_new_with_seed(8);
    double values[RUNS];
    fill(values, random, 0, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(lucky); i++)
        values[lucky[i]] /= 2;
    expect_changes(values, RUNS, "");
    scale_from(values, 100, 1.3);
    expect_changes(values, RUNS, "100");
}

TEST(on_a_machine_without_bursts_a_brief_regression_is_found)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    unsigned found = 0;
    for (unsigned trial = 0; trial < TRIALS; trial++) {
        double values[RUNS];
        fill(values, random, 0.3, 0);
        scale_from(values, 60, 1.3);
        scale_from(values, 75, 1 / 1.3);
        g_autofree char *changes = describe((Runs){ values, no_spreads, RUNS, false });
        found += g_str_has_prefix(changes, "60 75") != 0;
    }
    assert_in_range(found, TRIALS * 95 / 100, TRIALS);
}

TEST(without_noise_even_a_small_and_brief_regression_is_two_changes)
{
    double values[RUNS];
    for (unsigned i = 0; i < RUNS; i++)
        values[i] = i >= 60 && i < 65 ? 1010 : 1000;
    expect_changes(values, RUNS, "60 65");
}

TEST(a_slow_drift_is_one_line_and_no_step)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    double values[RUNS];
    fill(values, random, 0.5, 0.03);
    for (unsigned i = 1; i < RUNS; i++)
        scale_from(values, i, pow(1.24, 1.0 / (RUNS - 1)));
    g_autoptr(GArray) levels = levels_of(values, RUNS);
    assert_int_equal(levels->len, 1);
    assert_near(levels_band(levels, 0).value, 100, 0.015);
    assert_near(levels_band(levels, RUNS - 1).value, 124, 0.015);
    assert_near(band_noise(levels_band(levels, 100)), 0.04, 0.15);
}

TEST(a_step_in_a_drift_is_told_from_it)
{
    double values[RUNS];
    for (unsigned i = 0; i < RUNS; i++)
        values[i] = 100 * pow(1.001, i) * (i >= 120 ? 1.3 : 1) + i % 3 * 0.3;
    expect_changes(values, RUNS, "0-120 120 120-200");
}

TEST(many_steps_too_small_to_count_are_a_drift)
{
    double values[RUNS];
    for (unsigned i = 0; i < RUNS; i++)
        values[i] = 1000 + 3 * floor(i / 20.0);
    expect_changes(values, RUNS, "0-200");
}

TEST(a_large_step_shows_among_twelve_noisy_runs)
{
    expect_changes((const double[]){ 100, 104, 161, 98, 103, 101, 131, 128, 135, 190, 130, 133 }, 12, "6");
    expect_changes((const double[]){ 100, 108, 96, 104, 93, 102, 135, 124, 131, 140, 127, 129 }, 12, "6");
}

TEST(a_level_that_noise_has_reached_before_takes_longer_to_confirm)
{
    double values[RUNS];
    for (unsigned i = 0; i < RUNS; i++)
        values[i] = 100 + i % 3 + (i >= RUNS - 4 ? 40 : 0);
    expect_changes(values, RUNS, "196");
    for (unsigned i = 10; i < 180; i += 17)
        values[i] = values[i + 1] = 145;
    expect_changes(values, RUNS, "tail 4");
    scale_from(values, RUNS - 4, 3);
    expect_changes(values, RUNS, "196");
}

TEST(the_ticks_of_a_coarse_timer_are_noise_and_those_of_a_counter_are_not)
{
    expect_changes((const double[]){ 13, 13, 13, 13, 12, 13, 12, 12, 13, 12, 12, 13, 13, 13, 13, 13, 13, 13, 12, 13 },
                   20, "");
    expect_changes((const double[]){ 12, 12, 12, 12, 13, 13, 13, 13, 14, 14, 14, 14, 13, 13, 13, 13 }, 16, "4 8 12");
}

TEST(noise_makes_a_rate_lower)
{
    const double rates[] = { 100, 101, 60, 99, 100, 62, 101, 100, 130, 131, 80, 129, 130, 78, 131, 130 };
    g_autofree char *found = describe((Runs){ rates, no_spreads, G_N_ELEMENTS(rates), true });
    assert_string_equal(found, "8");
}

TEST(a_step_must_be_larger_than_what_the_launches_of_one_run_differ_by)
{
    const double values[] = { 100, 101.2, 99.1, 100.3, 101, 99.4, 105.5, 106.8, 104.9, 106, 107, 105.2 };
    const double spreads[] = { 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4 };
    expect_changes(values, 12, "6");
    g_autofree char *found = describe((Runs){ values, spreads, 12, false });
    assert_string_equal(found, "");
}

TEST(a_run_halfway_up_a_step_leaves_its_place_in_doubt)
{
    double values[40];
    for (unsigned i = 0; i < 40; i++)
        values[i] = (i < 20 ? 100 : 120) + i % 3;
    g_autoptr(GArray) sure = levels_of(values, 40);
    assert_int_equal(g_array_index(sure, Level, 1).earliest_start, 20);
    assert_int_equal(g_array_index(sure, Level, 1).latest_start, 20);
    values[20] = 110.6;
    g_autoptr(GArray) doubtful = levels_of(values, 40);
    assert_int_equal(g_array_index(doubtful, Level, 1).earliest_start, 20);
    assert_int_equal(g_array_index(doubtful, Level, 1).latest_start, 21);
}

TEST(the_band_is_two_standard_deviations_wide_each_way)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    double values[RUNS];
    fill(values, random, 0, 0.02);
    g_autoptr(GArray) levels = levels_of(values, RUNS);
    assert_near(levels_band(levels, 0).low, 96, 0.01);
    assert_near(levels_band(levels, 0).high, 104, 0.01);
}

TEST(series_without_noise_or_with_zeros_need_three_runs_and_half_a_percent)
{
    expect_changes((const double[]){ 7 }, 1, "");
    expect_changes((const double[]){ 0, 0, 0, 0, 0, 0 }, 6, "");
    expect_changes((const double[]){ 0, 0, 0, 5, 5, 5 }, 6, "3");
    expect_changes((const double[]){ -4, -4, -4, 4, 4, 4 }, 6, "3");
    expect_changes((const double[]){ 1000, 1000, 1000, 1010, 1010, 1010 }, 6, "3");
    expect_changes((const double[]){ 1000, 1000, 1000, 1003, 1003, 1003 }, 6, "");
    expect_changes((const double[]){ 1000, 1000, 1000, 1000, 2000, 2000 }, 6, "tail 2");
    expect_changes((const double[]){ 1e-300, 1e-300, 1e-300, 1e300, 1e300, 1e300 }, 6, "3");
}

TEST(any_finite_values_give_finite_levels_that_cover_them)
{
    static const double odd[] = { 0, -1, 1, 1, 1.001, 2, 3, 1e-300, 5e-324, 1e300, DBL_MAX, -DBL_MAX };
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    for (unsigned trial = 0; trial < 10 * TRIALS; trial++) {
        double values[RUNS], value = 1;
        unsigned count = (unsigned)g_rand_int_range(random, FEWEST_RUNS, 60), covered = 0;
        for (unsigned i = 0; i < count; i++) {
            bool changes = g_rand_int_range(random, 0, (int)(1 + trial % 9)) == 0;
            value =
                changes
                    ? odd[g_rand_int_range(random, trial % 2 ? 0 : 2, trial % 4 < 2 ? 7 : 10 + 2 * (int)(trial % 2))]
                    : value;
            values[i] = value;
        }
        g_autoptr(GArray) levels = levels_of(values, count);
        for (unsigned i = 0; i < levels->len; i++) {
            const Level *level = &g_array_index(levels, Level, i);
            require(level->start == covered && level->end > covered);
            require(!level->is_step || (level->earliest_start > 0 && level->latest_start < count));
            covered = level->end;
            Band band = levels_band(levels, level->start);
            require(isfinite(band.low) && band.low <= band.value && band.value <= band.high && isfinite(band.high));
        }
        assert_int_equal(covered, count);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flat_series_have_one_level_despite_outliers_and_swings),
        cmocka_unit_test(a_step_of_three_times_the_noise_is_placed_within_two_runs),
        cmocka_unit_test(a_regression_and_its_fix_are_two_changes_and_a_blip_is_none),
        cmocka_unit_test(on_a_machine_that_is_seldom_idle_lucky_runs_are_no_level),
        cmocka_unit_test(on_a_machine_without_bursts_a_brief_regression_is_found),
        cmocka_unit_test(without_noise_even_a_small_and_brief_regression_is_two_changes),
        cmocka_unit_test(a_slow_drift_is_one_line_and_no_step),
        cmocka_unit_test(a_step_in_a_drift_is_told_from_it),
        cmocka_unit_test(many_steps_too_small_to_count_are_a_drift),
        cmocka_unit_test(a_large_step_shows_among_twelve_noisy_runs),
        cmocka_unit_test(a_level_that_noise_has_reached_before_takes_longer_to_confirm),
        cmocka_unit_test(the_ticks_of_a_coarse_timer_are_noise_and_those_of_a_counter_are_not),
        cmocka_unit_test(noise_makes_a_rate_lower),
        cmocka_unit_test(a_step_must_be_larger_than_what_the_launches_of_one_run_differ_by),
        cmocka_unit_test(a_run_halfway_up_a_step_leaves_its_place_in_doubt),
        cmocka_unit_test(any_finite_values_give_finite_levels_that_cover_them),
        cmocka_unit_test(the_band_is_two_standard_deviations_wide_each_way),
        cmocka_unit_test(series_without_noise_or_with_zeros_need_three_runs_and_half_a_percent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
