/* Verdicts from rounds whose values the tests spell out. */
#include "report/compare/record.h"
#include "report/compare/sensitivity.h"
#include "tests/support/comparing.h"
#include "tests/support/simulation.h"

#define MS(name, value) "{'name':'" name "','unit':'ms','value':" #value "}"
#define FAILED(name) "{'name':'" name "','status':'failed','reason':'crash'}"

static void add_times(Comparing *c, double base, double head)
{
    g_autofree char *base_entry = g_strdup_printf("{'name':'a','unit':'ms','value':%.17g}", base);
    g_autofree char *head_entry = g_strdup_printf("{'name':'a','unit':'ms','value':%.17g}", head);
    comparing_add_rounds(c, 1, base_entry, head_entry);
}

TEST(a_launch_counts_as_its_best_repetition_unless_the_suite_says_otherwise)
{
    static const char entries[] =
        "{'name':'time','samples':[9,1,2]},{'name':'rate','samples':[9,1,2],'better':'higher'}";
    static const double expected[][2] = {
        [SUMMARY_BEST] = { 1, 9 }, [SUMMARY_MEDIAN] = { 2, 2 }, [SUMMARY_MEAN] = { 4, 4 }
    };
    for (LaunchSummary summary = SUMMARY_BEST; summary <= SUMMARY_MEAN; summary++) {
        g_autoptr(Comparing) c = comparing_new();
        c->suite->policy.summary = summary;
        comparing_add_rounds(c, 3, entries, entries);
        comparing_judge(c);
        assert_near(comparing_row(c, "time", NULL)->head.value, expected[summary][0], 0);
        assert_near(comparing_row(c, "rate", NULL)->head.value, expected[summary][1], 0);
    }
}

TEST(the_values_shown_agree_with_the_change_on_a_machine_with_two_speeds)
{
    g_autoptr(Comparing) c = comparing_new();
    for (int i = 0; i < 10; i++) {
        add_times(c, 100 + i * 0.01, 100 + (9 - i) * 0.01);
        add_times(c, 140 + i * 0.01, 140 + (9 - i) * 0.01);
    }
    /* This round alone makes one median fast and the other slow. */
    add_times(c, 100, 140);
    comparing_judge(c);
    const Row *row = comparing_row(c, "a", NULL);
    assert_verdict(row, "unchanged");
    assert_near(row->head.value / row->base.value, 1 + row->change, 1e-9);
}

TEST(a_metric_without_noise_is_judged_by_the_threshold_and_settles_at_the_first_look)
{
    g_autoptr(Comparing) c = comparing_new();
    unsigned rounds = 0;
    do {
        comparing_add_rounds(c, 1, "{'name':'size','value':1000},{'name':'allocs','value':0},{'name':'same','value':7}",
                             "{'name':'size','value':1030},{'name':'allocs','value':1},{'name':'same','value':7}");
    } while (++rounds < 60 && !comparing_is_settled(c));
    comparing_judge(c);
    assert_int_equal(rounds, 8);
    const Row *size = comparing_row(c, "size", NULL);
    assert_verdict(size, "regressed");
    assert_evidence(size, "threshold");
    assert_near(size->low, 0.03, 1e-12);
    assert_verdict(comparing_row(c, "allocs", NULL), "regressed");
    assert_verdict(comparing_row(c, "same", NULL), "unchanged");
    assert_near(c->report->geomean.low, c->report->geomean.relative, 1e-12);
}

TEST(one_tick_of_a_coarse_timer_is_no_alarm_in_a_few_rounds)
{
    g_autoptr(Comparing) c = comparing_new();
    comparing_add_rounds(c, 2, MS("steady", 10) "," MS("in step", 10) "," MS("doubled", 10),
                         MS("steady", 11) "," MS("in step", 11) "," MS("doubled", 20));
    comparing_add_rounds(c, 1, MS("steady", 10) "," MS("in step", 11) "," MS("doubled", 10),
                         MS("steady", 11) "," MS("in step", 12) "," MS("doubled", 20));
    comparing_judge(c);
    assert_verdict(comparing_row(c, "steady", NULL), "inconclusive");
    assert_verdict(comparing_row(c, "in step", NULL), "inconclusive");
    assert_verdict(comparing_row(c, "doubled", NULL), "regressed");
}

TEST(a_single_round_says_how_weak_it_is_and_heeds_its_repetitions)
{
    g_autoptr(Comparing) c = comparing_new();
    comparing_add_rounds(c, 1, MS("bare", 10) ",{'name':'noisy','samples':[10,14,12]}",
                         MS("bare", 20) ",{'name':'noisy','samples':[11,15,13]}");
    c->suite->max_rounds = 1;
    comparing_judge(c);
    assert_verdict(comparing_row(c, "bare", NULL), "regressed");
    assert_evidence(comparing_row(c, "bare", NULL), "threshold");
    assert_verdict(comparing_row(c, "noisy", NULL), "inconclusive");
    assert_evidence(comparing_row(c, "noisy", NULL), "samples");
    g_autofree char *remarks = comparing_remarks(c);
    assert_contains(remarks, "warning: Only one round");
}

TEST(a_run_cut_short_after_one_round_flags_nothing)
{
    g_autoptr(Comparing) c = comparing_new();
    add_times(c, 10, 12);
    comparing_judge(c);
    assert_verdict(c->report, "inconclusive");
    assert_near(comparing_row(c, "a", NULL)->change, 0.2, 1e-12);
}

TEST(few_rounds_say_what_they_assume)
{
    g_autoptr(Comparing) c = comparing_new();
    add_times(c, 10, 20.2);
    add_times(c, 10.1, 19.9);
    add_times(c, 9.8, 20);
    comparing_judge(c);
    assert_verdict(c->report, "regressed");
    assert_evidence(comparing_row(c, "a", NULL), "paired");
    g_autofree char *remarks = comparing_remarks(c);
    assert_contains(remarks, "assume normal noise");
    assert_lacks(remarks, "warning");
}

TEST(a_slowdown_in_some_launches_only_is_neither_settled_early_nor_missed)
{
    g_autoptr(Comparing) c = comparing_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (unsigned i = 0; i < 60; i++) {
        double base = 10 + 0.02 * random_normal(random), head = 10 + 0.02 * random_normal(random);
        add_times(c, base, i % 5 < 2 ? 2 * head : head);
        assert_false(comparing_is_settled(c));
    }
    comparing_judge(c);
    assert_verdict(c->report, "regressed");
}

TEST(when_the_aligned_builds_leave_doubt_a_slowdown_stands_and_a_gain_does_not)
{
    g_autoptr(Comparing) c = comparing_new(), aligned = comparing_new();
    comparing_add_rounds(c, 6, MS("slower", 100) "," MS("faster", 100), MS("slower", 130) "," MS("faster", 70));
    comparing_add_rounds(c, 6, MS("slower", 101) "," MS("faster", 101), MS("slower", 133) "," MS("faster", 72));
    comparing_add_rounds(aligned, 1, MS("slower", 100) "," MS("faster", 100), MS("slower", 130) "," MS("faster", 70));
    c->suite->aligned = g_ptr_array_steal_index(aligned->all->suites, 0);
    comparing_judge(c);
    assert_verdict(comparing_row(c, "slower", NULL), "regressed");
    assert_verdict(comparing_row(c, "faster", NULL), "inconclusive");
}

TEST(only_rounds_with_both_sides_are_paired)
{
    g_autoptr(Comparing) c = comparing_new();
    comparing_add_rounds(c, 1, MS("x", 1) "," MS("apart", 1), MS("x", 1) "," MS("a", 500));
    comparing_add_rounds(c, 1, MS("x", 1), MS("x", 1) "," MS("apart", 9));
    for (int i = 0; i < 12; i++)
        add_times(c, 10 + i, 1.5 * (10 + i));
    comparing_judge(c);
    const Row *row = comparing_row(c, "a", NULL);
    assert_verdict(row, "regressed");
    assert_near(row->change, 0.5, 1e-6);
    assert_string_equal(row->note, "its result was missing in 1 of 14 runs");
    assert_int_equal(row->base.values->len, 14);
    assert_near(g_array_index(row->base.values, double, 0), NAN, 0);
    assert_verdict(comparing_row(c, "apart", NULL), "inconclusive");
}

TEST(one_failure_on_the_head_fails_a_benchmark_but_one_on_the_baseline_does_not)
{
    static const char all_well[] = MS("head", 1) "," MS("base", 1) "," MS("both", 1);
    g_autoptr(Comparing) c = comparing_new();
    comparing_add_rounds(c, 2, all_well, all_well);
    comparing_add_rounds(c, 1, MS("head", 1) "," FAILED("base") "," FAILED("both"),
                         FAILED("head") "," MS("base", 1) "," FAILED("both"));
    comparing_add_rounds(c, 2, all_well, all_well);
    comparing_judge(c);
    const Row *head = comparing_row(c, "head", NULL), *base = comparing_row(c, "base", NULL);
    assert_true(row_is_newly_failing(head));
    assert_string_equal(head->note, "it failed in 1 of 5 rounds");
    assert_verdict(base, "unchanged");
    assert_string_equal(base->note, "the baseline failed in 1 of 5 rounds");
    assert_verdict(comparing_row(c, "both", NULL), "failed");
    assert_false(row_is_newly_failing(comparing_row(c, "both", NULL)));
    assert_int_equal(c->report->geomean.count, 1);
}

TEST(a_head_that_never_ran_removed_nothing)
{
    g_autoptr(Comparing) c = comparing_new();
    comparing_add_rounds(c, 1, MS("a", 1), NULL);
    comparing_judge(c);
    assert_int_equal(c->report->rows->len, 0);
}

TEST(a_head_alone_stops_after_a_handful_of_launches_and_is_stored_with_the_metric_that_decides)
{
    g_autoptr(Comparing) c = comparing_new();
    c->suite->policy.metric = "cpu_time";
    comparing_add_rule(c, "ignored")->ignore = true;
    unsigned rounds = 0;
    do {
        comparing_add_rounds(c, 1, NULL,
                             MS("a", 2) ",{'name':'a','metric':'cpu_time','primary':false,'value':1}," MS(
                                 "ignored", 3) "," FAILED("broken"));
    } while (++rounds < 60 && !comparing_is_settled(c));
    comparing_judge(c);
    assert_int_equal(rounds, 7);
    assert_verdict(comparing_row(c, "a", "cpu_time"), "added");

    g_autoptr(ResultSet) stored = suite_head_results(c->suite);
    require(stored->results->len == 4);
    Result **results = (Result **)stored->results->pdata;
    assert_true(!results[0]->primary && results[1]->primary);
    assert_null(results[0]->group);
    assert_int_equal(results[2]->samples->len, 7);
    assert_string_equal(results[3]->reason, "crash");
}

TEST(the_planned_rounds_detect_the_planned_change_about_four_times_in_five)
{
    Scenario scenario = { NOISE_NORMAL, 0.04, .benchmarks = 1, .rounds = 200 };
    g_autoptr(Comparing) c = comparing_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (unsigned i = 0; i < scenario.rounds; i++) {
        double base = exp(scenario.noise_size * random_normal(random));
        add_times(c, base, exp(scenario.noise_size * random_normal(random)));
    }
    comparing_judge(c);
    double noise = row_pair_noise(comparing_row(c, "a", NULL));
    assert_near(noise / (scenario.noise_size * G_SQRT2), 1, 0.2);

    scenario.rounds = rounds_to_detect(0.04, noise, 0.01, 1000);
    assert_true(change_detectable_in(scenario.rounds, noise, 0.01) <= 0.04);
    assert_true(change_detectable_in(scenario.rounds - 1, noise, 0.01) > 0.04);
    assert_int_equal(rounds_to_detect(0.001, noise, 0.01, 1000), 0);
    scenario.changed = 1;
    scenario.factor = 1.04;
    assert_in_range(simulate_many(&scenario, 200).caught, 130, 185);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_launch_counts_as_its_best_repetition_unless_the_suite_says_otherwise),
        cmocka_unit_test(the_values_shown_agree_with_the_change_on_a_machine_with_two_speeds),
        cmocka_unit_test(a_metric_without_noise_is_judged_by_the_threshold_and_settles_at_the_first_look),
        cmocka_unit_test(one_tick_of_a_coarse_timer_is_no_alarm_in_a_few_rounds),
        cmocka_unit_test(a_single_round_says_how_weak_it_is_and_heeds_its_repetitions),
        cmocka_unit_test(a_run_cut_short_after_one_round_flags_nothing),
        cmocka_unit_test(few_rounds_say_what_they_assume),
        cmocka_unit_test(a_slowdown_in_some_launches_only_is_neither_settled_early_nor_missed),
        cmocka_unit_test(when_the_aligned_builds_leave_doubt_a_slowdown_stands_and_a_gain_does_not),
        cmocka_unit_test(only_rounds_with_both_sides_are_paired),
        cmocka_unit_test(one_failure_on_the_head_fails_a_benchmark_but_one_on_the_baseline_does_not),
        cmocka_unit_test(a_head_that_never_ran_removed_nothing),
        cmocka_unit_test(a_head_alone_stops_after_a_handful_of_launches_and_is_stored_with_the_metric_that_decides),
        cmocka_unit_test(the_planned_rounds_detect_the_planned_change_about_four_times_in_five),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
