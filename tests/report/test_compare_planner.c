/* How the planner spends a budget, on imaginary machines. */
#include "tests/support/simulation.h"
#include "tests/support/testing.h"

enum { PULL_REQUESTS = 20 };

static const Scenario tight = { NOISE_BURSTS,  0.03,           .benchmarks = 12, .rounds = 60,
                                KNOWN_HARNESS, .budget_s = 60, .start_s = 0.1,   .each_s = 0.1 };

TEST(no_run_takes_longer_than_its_budget)
{
    for (unsigned seed = 0; seed < PULL_REQUESTS; seed++) {
        Scenario scenario = tight;
        scenario.selecting = seed % 3;
        scenario.has_slow_suite = seed % 2;
        Outcome outcome = simulate(&scenario, seed);
        assert_true(outcome.seconds <= 1.02 * scenario.budget_s);
        assert_true(outcome.rounds >= 4);
        report_free(outcome.report);
    }
}

TEST(a_slow_suite_gets_no_more_time_than_a_quick_one)
{
    Scenario scenario = tight;
    scenario.selecting = IGNORES_FILTER;
    scenario.has_slow_suite = true;
    scenario.budget_s = 200;
    g_autoptr(Report) report = simulate(&scenario, 1).report;
    const SuiteDetails *quick = report->suites->pdata[0], *slow = report->suites->pdata[1];
    assert_near(slow->seconds, quick->seconds, slow->seconds / slow->rounds);
    assert_true(quick->rounds > 4 * slow->rounds);
}

TEST(a_quiet_run_ends_long_before_its_budget)
{
    Scenario scenario = tight;
    scenario.noise = NOISE_NORMAL;
    scenario.noise_size = 0.002;
    scenario.budget_s = 600;
    Counts counts = simulate_many(&scenario, PULL_REQUESTS);
    assert_int_equal(counts.ticks, PULL_REQUESTS);
    assert_true(counts.seconds / PULL_REQUESTS < 60);
}

TEST(when_time_is_short_it_goes_to_the_suspect)
{
    Scenario selecting = tight, whole = tight;
    selecting.noise = whole.noise = NOISE_NORMAL;
    selecting.changed = whole.changed = 1;
    selecting.factor = whole.factor = 1.08;
    selecting.budget_s = whole.budget_s = 20;
    whole.selecting = IGNORES_FILTER;
    Counts with = simulate_many(&selecting, PULL_REQUESTS), without = simulate_many(&whole, PULL_REQUESTS);
    assert_in_range(with.caught, without.caught + PULL_REQUESTS / 4, PULL_REQUESTS);
    assert_int_equal(with.false_alarms, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_run_takes_longer_than_its_budget),
        cmocka_unit_test(a_slow_suite_gets_no_more_time_than_a_quick_one),
        cmocka_unit_test(a_quiet_run_ends_long_before_its_budget),
        cmocka_unit_test(when_time_is_short_it_goes_to_the_suspect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
