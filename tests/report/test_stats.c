/* Expected values are from SciPy 1.10; each test names the call. */
#include "report/stats/distributions.h"
#include "report/stats/paired.h"
#include "report/stats/run_spread.h"
#include "report/stats/summary.h"
#include "tests/support/simulation.h"
#include "tests/support/testing.h"

#define assert_ratio_near(actual, expected, tolerance) assert_near((actual) / (expected), 1, tolerance)

static const double base[] = { 101, 97, 108, 99, 104, 112, 95, 103, 100, 106, 98, 110 };
static const double head[] = { 104.1, 95.8, 113.4, 101.2, 111.9, 111.6, 99.6, 104.7, 112.5, 109.8, 95.1, 116.3 };
static const Pairs distinct = { base, head, G_N_ELEMENTS(base), false };

static const double tied_base[] = { 10, 11, 10, 12, 10, 11, 10, 10, 11, 12, 10, 11, 10 };
static const double tied_head[] = { 11, 11, 12, 11, 11, 11, 11, 13, 12, 10, 12, 11, 11 };
static const Pairs tied = { tied_base, tied_head, G_N_ELEMENTS(tied_base), false };

/* 2 * norm.sf(z), 2 * t.sf(t, freedom) */
TEST(tail_probabilities_match_scipy)
{
    assert_ratio_near(normal_p(0.5), 0.6170750774519738, 1e-12);
    assert_ratio_near(normal_p(-5), 5.733031437583866e-07, 1e-12);
    static const double cases[][3] = {
        { 0.3, 1, 0.8144528418445154 },
        { -2.5, 2, 0.1296117202215108 },
        { 1, 4, 0.373900966300059 },
        { 12, 3.7, 0.0004267873993812449 },
        { 2, 59, 0.05011041298824439 },
        { 4.5, 999, 7.593903755170075e-06 },
        { 1e4, 2, 9.999999850000001e-09 },
        { 0.01, 20000, 0.9920213871106698 },
        { 1.96, INFINITY, 0.04999579029644087 },
        { 0, 5, 1 },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_ratio_near(student_p(cases[i][0], cases[i][1]), cases[i][2], 1e-9);
    assert_near(student_p(INFINITY, 3), 0, 0);
}

/* t.isf(p / 2, freedom) */
TEST(critical_values_match_scipy)
{
    static const double cases[][3] = {
        { 0.05, 1, 12.706204736432102 },        { 0.05, 2, 4.3026527299112765 },   { 0.05, 7.3, 2.34506673615093 },
        { 0.5, 10, 0.6998120613124291 },        { 0.99, 3, 0.013604054691007653 }, { 1e-5, 4, 27.771647659366717 },
        { 1e-8, 1, 63661977.23675812 },         { 1e-4, 59, 4.173572020180098 },   { 1e-7, 999, 5.366130211000747 },
        { 0.05, INFINITY, 1.9599639845400545 },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_ratio_near(student_critical(cases[i][0], cases[i][1]), cases[i][2], 1e-7);
}

/* ttest_ind(b, a, equal_var=False), t.interval */
TEST(welch_matches_scipy)
{
    static const double a[] = { 10.1, 9.8, 10.4, 10.0, 9.7, 10.2 }, b[] = { 10.9, 11.8, 10.3, 11.2 };
    Estimate estimate = estimate_student(stats_mean(b, 4) - stats_mean(a, 6), uncertainty_welch(a, 6, b, 4));
    assert_near(estimate.uncertainty.freedom, 3.693937709908909, 1e-10);
    assert_near(estimate.p, 0.04088144930902112, 1e-10);
    assert_near(estimate.low, 0.07096681058867338, 1e-7);
    assert_near(estimate.high, 1.9623665227446616, 1e-7);
}

/* ttest_rel(head, base), ttest_ind(head, base) */
TEST(few_pairs_get_t_tests_that_match_scipy)
{
    Pairs few = { base, head, 5, false };
    Estimate estimate = paired_estimate(&few, PAIRED_MAIN, 0.01);
    assert_near(estimate.p, 0.08550763396520542, 1e-10);
    assert_near(estimate.low, -0.7720420581143745, 1e-7);
    assert_near(estimate.high, 7.732042058114377, 1e-7);
    assert_near(paired_estimate(&few, PAIRED_BACKUP, 0.01).p, 0.38940210657506324, 1e-10);
}

/* wilcoxon(head - base, method="exact"); the bounds are the 15th from each end of the 78 Walsh averages. */
TEST(signed_rank_matches_scipy)
{
    Estimate estimate = ranks_estimate(&distinct, SCORING_SIGNED_RANK);
    assert_near(estimate.p, 0.01220703125, 1e-12);
    assert_true(estimate.shift >= 3.4 && estimate.shift <= 3.45);
    assert_near(estimate.low, 0.9, 1e-6);
    assert_near(estimate.high, 6.05, 1e-6);
}

/* permutation_test(permutation_type="samples", n_resamples=inf) on the signed midranks of the nonzero differences */
TEST(signed_rank_is_exact_with_ties_and_zeros)
{
    assert_near(ranks_estimate(&tied, SCORING_SIGNED_RANK).p, 0.125, 1e-12);
}

/* wilcoxon(differences, method="approx") */
TEST(many_pairs_get_the_normal_approximation)
{
    double zeros[200] = { 0 }, differences[200];
    for (int i = 0; i < 200; i++)
        differences[i] = i * 37 % 101 - 44 + i / 1000.0;
    assert_near(ranks_estimate(&(Pairs){ zeros, differences, 200, false }, SCORING_SIGNED_RANK).p,
                0.0042353560859221765, 1e-10);
}

/* permutation_test(permutation_type="samples", n_resamples=inf), which scores the pairs anew for every way of swapping
 * them. So this also shows that a swap only flips a sign. */
TEST(the_main_rank_test_matches_a_full_permutation_test)
{
    assert_near(ranks_estimate(&distinct, SCORING_UNDISTURBED).p, 0.03759765625, 1e-12);
    assert_near(ranks_estimate(&tied, SCORING_UNDISTURBED).p, 0.0546875, 1e-12);
}

TEST(identical_sides_give_exactly_no_shift)
{
    for (Scoring scoring = SCORING_UNDISTURBED; scoring <= SCORING_SIGNED_RANK; scoring++) {
        Estimate estimate = ranks_estimate(&(Pairs){ base, base, G_N_ELEMENTS(base), false }, scoring);
        assert_near(estimate.p, 1, 0);
        assert_true(estimate.shift == 0 && estimate.low == 0 && estimate.high == 0);
    }
}

TEST(rates_are_ranked_from_their_good_end)
{
    double mirrored_base[G_N_ELEMENTS(base)], mirrored_head[G_N_ELEMENTS(base)];
    for (size_t i = 0; i < G_N_ELEMENTS(base); i++) {
        mirrored_base[i] = -base[i];
        mirrored_head[i] = -head[i];
    }
    Estimate times = ranks_estimate(&distinct, SCORING_UNDISTURBED);
    Estimate rates =
        ranks_estimate(&(Pairs){ mirrored_base, mirrored_head, distinct.count, true }, SCORING_UNDISTURBED);
    assert_near(rates.p, times.p, 1e-12);
    assert_near(rates.shift, -times.shift, 1e-9);
    assert_near(rates.low, -times.high, 1e-9);
}

/* Whatever the values, at most `level` of the 1,024 orders of ten pairs may give a p-value of `level` or less. */
TEST(no_noise_can_raise_the_false_alarm_rate)
{
    enum { COUNT = 10, ORDERS = 1 << COUNT };
    static const double first[COUNT] = { 1, 1, 1, 50, 1, 2, 2, 900, 3, 1 },
                        second[COUNT] = { 2, 3, 2, 51, 1, 9, 4, 1, 4, 70 };
    unsigned alarms = 0;
    for (unsigned order = 0; order < ORDERS; order++) {
        double a[COUNT], b[COUNT];
        for (unsigned i = 0; i < COUNT; i++) {
            a[i] = order >> i & 1 ? first[i] : second[i];
            b[i] = order >> i & 1 ? second[i] : first[i];
        }
        alarms += ranks_estimate(&(Pairs){ a, b, COUNT, false }, SCORING_UNDISTURBED).p <= 0.05;
    }
    assert_in_range(alarms, 30, ORDERS * 5 / 100);
}

TEST(a_tick_is_seen_only_in_values_that_tie)
{
    assert_near(stats_tick((const double[]){ 30, 10, 10, 15 }, 4), 5, 0);
    assert_near(stats_tick((const double[]){ 30, 10, 15 }, 3), 0, 0);
    assert_near(stats_tick((const double[]){ 10, 10 }, 2), 0, 0);
}

TEST(the_spread_of_runs_ignores_a_step_and_outliers_but_not_recurring_swings)
{
    enum { RUNS = 30 };
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    double runs[RUNS];
    for (int i = 0; i < RUNS; i++)
        runs[i] = random_normal(random);
    double flat = run_spread(runs, RUNS).error;
    assert_ratio_near(flat, G_SQRT2, 0.3);

    for (int i = 20; i < RUNS; i++)
        runs[i] += 30;
    runs[4] += 50;
    runs[12] += 25;
    assert_ratio_near(run_spread(runs, RUNS).error, flat, 0.2);

    runs[8] += 25;
    assert_true(run_spread(runs, RUNS).error > 4 * flat);
}

TEST(fishers_test_counts_the_tables_that_are_as_lopsided)
{
    assert_near(fisher_p(4, 4, 0, 4), 1.0 / 70, 1e-12);
    assert_near(fisher_p(3, 4, 1, 4), 17.0 / 70, 1e-12);
    assert_near(fisher_p(0, 4, 1, 4), 1, 1e-12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tail_probabilities_match_scipy),
        cmocka_unit_test(critical_values_match_scipy),
        cmocka_unit_test(welch_matches_scipy),
        cmocka_unit_test(few_pairs_get_t_tests_that_match_scipy),
        cmocka_unit_test(signed_rank_matches_scipy),
        cmocka_unit_test(signed_rank_is_exact_with_ties_and_zeros),
        cmocka_unit_test(many_pairs_get_the_normal_approximation),
        cmocka_unit_test(the_main_rank_test_matches_a_full_permutation_test),
        cmocka_unit_test(identical_sides_give_exactly_no_shift),
        cmocka_unit_test(rates_are_ranked_from_their_good_end),
        cmocka_unit_test(no_noise_can_raise_the_false_alarm_rate),
        cmocka_unit_test(a_tick_is_seen_only_in_values_that_tie),
        cmocka_unit_test(the_spread_of_runs_ignores_a_step_and_outliers_but_not_recurring_swings),
        cmocka_unit_test(fishers_test_counts_the_tables_that_are_as_lopsided),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
