/* What must hold over many seeded, simulated pull requests. Bounds leave room for the luck of the seeds. */
#include "report/compare/totals.h"
#include "tests/support/comparing.h"
#include "tests/support/simulation.h"

TEST(false_alarms_stay_near_one_percent_or_below_wherever_the_rounds_end)
{
    enum { PULL_REQUESTS = 2000 };
    unsigned alarms = 0;
    for (unsigned seed = 0; seed < PULL_REQUESTS; seed++) {
        Scenario scenario = { seed % NOISE_KINDS, 0.05, .benchmarks = 3, .rounds = 4 + seed % 27 };
        g_autoptr(Report) report = simulate(&scenario, seed).report;
        alarms += report->verdict == VERDICT_REGRESSED || report->verdict == VERDICT_IMPROVED;
    }
    assert_in_range(alarms, 1, PULL_REQUESTS / 100);
}

TEST(going_second_is_not_taken_for_a_change_in_a_few_rounds)
{
    assert_in_range(simulate_many(&(Scenario){ NOISE_SECOND_IS_SLOWER, 0.03, 12, .rounds = 4 }, 200).false_alarms, 0,
                    2);
}

TEST(an_unchanged_benchmark_is_not_flagged_because_all_the_others_changed)
{
    Counts tally = simulate_many(&(Scenario){ NOISE_SLOW_SWING, 0.03, 8, 7, 1.3, .rounds = 25 }, 60);
    assert_int_equal(tally.caught, 60);
    assert_in_range(tally.false_alarms, 0, 1);
}

TEST(five_percent_is_caught_through_bursts_and_intervals_hold_the_truth)
{
    static const NoiseKind kinds[] = { NOISE_BURSTS, NOISE_SLOW_SWING, NOISE_COARSE_TIMER };
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        Counts tally = simulate_many(&(Scenario){ kinds[i], 0.03, 4, 1, 1.05, .rounds = 60 }, 60);
        assert_in_range(tally.caught, 54, 60);
        assert_in_range(tally.covered, 53, 60);
        assert_in_range(tally.geomean_covered, 53, 60);
    }
}

TEST(three_rounds_find_a_doubling_among_dozens_of_benchmarks)
{
    for (unsigned rounds = 3; rounds <= 5; rounds++)
        assert_in_range(simulate_many(&(Scenario){ NOISE_NORMAL, 0.02, 48, 1, 2, .rounds = rounds }, 50).caught, 49,
                        50);
}

TEST(a_quiet_machine_stops_early)
{
    assert_int_equal(simulate_many(&(Scenario){ NOISE_NORMAL, 0.002, 12, 0, 1, .rounds = 60 }, 10).rounds, 10 * 8);
    Counts tally = simulate_many(&(Scenario){ NOISE_NORMAL, 0.002, 12, 1, 1.1, .rounds = 60 }, 10);
    assert_int_equal(tally.caught, 10);
    assert_int_equal(tally.rounds, 10 * 16);
}

static void add_round_value(ResultSet *set, const Row *row, const Side *side, unsigned round, const char *unit)
{
    double value = g_array_index(side->values, double, round) * unit_factor(row->unit, unit);
    result_set_add(set, &(Reading){ .name = row->name, .unit = unit, .samples = &value, .sample_count = 1 }, NULL);
}

/* Judges the rounds of `report` again, with its sides swapped, its rows in reverse and one side in another unit. */
static Comparing *judge_turned_around(const Report *report, unsigned rounds)
{
    Comparing *c = comparing_new();
    for (unsigned round = 0; round < rounds; round++) {
        g_autoptr(ResultSet) base = result_set_new();
        g_autoptr(ResultSet) head = result_set_new();
        for (unsigned i = report->rows->len; i-- > 0;) {
            const Row *row = report->rows->pdata[i];
            add_round_value(base, row, &row->head, round, "us");
            add_round_value(head, row, &row->base, round, "ns");
        }
        c->suite->max_rounds = 60;
        record_round(c->suite, base, head);
    }
    comparing_judge(c);
    return c;
}

TEST(swapping_the_sides_inverts_every_ratio_whatever_the_units_and_row_order)
{
    unsigned symmetric = 0;
    for (unsigned seed = 0; seed < 40; seed++) {
        Outcome outcome = simulate(&(Scenario){ seed % NOISE_KINDS, 0.03, 5, 2, 1.2, .rounds = 2 + seed }, seed);
        g_autoptr(Report) report = outcome.report;
        g_autoptr(Comparing) turned = judge_turned_around(report, outcome.rounds);
        bool is_symmetric = true;
        for (unsigned i = 0; i < report->rows->len; i++) {
            const Row *row = report->rows->pdata[i], *inverse = comparing_row(turned, row->name, NULL);
            /* Only a slowdown is looked for in the mean. */
            is_symmetric &= row->mean != MEAN_SHOWN && inverse->mean != MEAN_SHOWN;
            if (row->mean == MEAN_SHOWN || inverse->mean == MEAN_SHOWN)
                continue;
            assert_near(row->relative * inverse->relative, 1, 1e-6);
            assert_near((1 + row->low) * (1 + inverse->high), 1, 1e-6);
            assert_int_equal(row->verdict == VERDICT_REGRESSED && inverse->mean == MEAN_CALM,
                             inverse->verdict == VERDICT_IMPROVED);
        }
        if (!is_symmetric)
            continue;
        symmetric++;
        assert_near(report->geomean.relative * turned->report->geomean.relative, 1, 1e-6);
        assert_near(report->geomean.low * turned->report->geomean.high, 1, 1e-5);
    }
    assert_in_range(symmetric, 15, 40);
}

TEST(intervals_agree_with_verdicts)
{
    for (unsigned seed = 0; seed < 160; seed++) {
        g_autoptr(Report) report =
            simulate(&(Scenario){ seed % NOISE_KINDS, 0.015, 4, 3, 1.04, .rounds = 2 + seed / 4 }, seed).report;
        for (unsigned i = 0; i < report->rows->len; i++) {
            const Row *row = report->rows->pdata[i];
            assert_false(row->low > row->change || row->high < row->change);
            assert_true(row->verdict != VERDICT_REGRESSED || (row->low > 0 && row->change > 0.02));
            assert_int_equal(row->verdict == VERDICT_UNCHANGED, row->low >= -0.02 && row->high <= 0.02);
        }
    }
}

static double width(Geomean geomean)
{
    return log(geomean.high / geomean.low);
}

TEST(the_geomean_is_only_surer_than_its_rows_when_they_move_apart)
{
    g_autoptr(Report) apart = simulate(&(Scenario){ NOISE_NORMAL, 0.1, 16, .rounds = 60 }, 1).report;
    g_autoptr(GPtrArray) copies = g_ptr_array_new();
    g_ptr_array_add(copies, apart->rows->pdata[0]);
    double one_row = width(geomean_of(copies, FIGURE_KINDS));
    assert_near(width(apart->geomean) / one_row, 0.25, 0.1);
    while (copies->len < 16)
        g_ptr_array_add(copies, apart->rows->pdata[0]);
    assert_near(width(geomean_of(copies, FIGURE_KINDS)), one_row, 1e-12);
}

TEST(launching_only_the_suspects_adds_no_false_alarms_and_still_catches)
{
    enum { PULL_REQUESTS = 1000 };
    unsigned alarms = 0;
    for (unsigned seed = 0; seed < PULL_REQUESTS; seed++) {
        Scenario scenario = { seed % NOISE_KINDS, 0.05, .benchmarks = 4, .rounds = 12 + seed % 29,
                              .selecting = OBEYS_FILTER };
        g_autoptr(Report) report = simulate(&scenario, seed).report;
        alarms += report->tally.flagged > 0;
    }
    assert_in_range(alarms, 0, PULL_REQUESTS / 100);
    assert_in_range(
        simulate_many(&(Scenario){ NOISE_BURSTS, 0.03, 8, 1, 1.1, 60, .selecting = OBEYS_FILTER }, 60).caught, 56, 60);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(false_alarms_stay_near_one_percent_or_below_wherever_the_rounds_end),
        cmocka_unit_test(going_second_is_not_taken_for_a_change_in_a_few_rounds),
        cmocka_unit_test(an_unchanged_benchmark_is_not_flagged_because_all_the_others_changed),
        cmocka_unit_test(five_percent_is_caught_through_bursts_and_intervals_hold_the_truth),
        cmocka_unit_test(three_rounds_find_a_doubling_among_dozens_of_benchmarks),
        cmocka_unit_test(a_quiet_machine_stops_early),
        cmocka_unit_test(swapping_the_sides_inverts_every_ratio_whatever_the_units_and_row_order),
        cmocka_unit_test(intervals_agree_with_verdicts),
        cmocka_unit_test(the_geomean_is_only_surer_than_its_rows_when_they_move_apart),
        cmocka_unit_test(launching_only_the_suspects_adds_no_false_alarms_and_still_catches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
