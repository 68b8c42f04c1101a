/* Verdicts against stored runs. */
#include "tests/support/comparing.h"
#include "tests/support/simulation.h"

/* `count` runs at `level`. A list of these ends with a count of zero. */
typedef struct {
    unsigned count;
    double level;
} Segment;

/* Its launches agree far better than runs do, as on a real machine. */
static ResultSet *run_at(double level)
{
    g_autofree char *entry =
        g_strdup_printf("{'name':'a','unit':'ms','samples':[%f,%f,%f]}", level * 0.999, level, level * 1.001);
    return results_from(entry);
}

/* The stored runs have 2% of noise. The head has none. */
static Comparing *judge(const Segment *segments, double head_level, unsigned seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GPtrArray) history = g_ptr_array_new_with_free_func((GDestroyNotify)result_set_free);
    for (; segments->count > 0; segments++)
        for (unsigned i = 0; i < segments->count; i++)
            g_ptr_array_add(history, run_at(segments->level * exp(0.02 * random_normal(random))));
    Comparing *c = comparing_new();
    g_autoptr(ResultSet) head = run_at(head_level);
    record_side(c->suite, SIDE_HEAD, head);
    record_history(c->suite, history);
    comparing_judge(c);
    return c;
}

static unsigned count_in_100(const Segment *segments, double head_level, Verdict verdict)
{
    unsigned count = 0;
    for (unsigned seed = 0; seed < 100; seed++) {
        g_autoptr(Comparing) c = judge(segments, head_level, seed);
        assert_evidence(comparing_row(c, "a", NULL), "history");
        count += comparing_row(c, "a", NULL)->verdict == verdict;
    }
    return count;
}

TEST(verdicts_use_the_spread_between_runs_and_survive_steps_and_outliers)
{
    static const Segment histories[][6] = {
        { { 20, 100 } },
        { { 10, 60 }, { 10, 100 } },
        { { 19, 60 }, { 1, 100 } },
        { { 18, 150 }, { 2, 100 } },
        { { 6, 60 }, { 6, 100 }, { 1, 190 }, { 7, 100 } },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(histories); i++) {
        assert_in_range(count_in_100(histories[i], 100, VERDICT_REGRESSED), 0, 1);
        assert_in_range(count_in_100(histories[i], 100, VERDICT_IMPROVED), 0, 1);
        assert_in_range(count_in_100(histories[i], 118, VERDICT_REGRESSED), 95, 100);
    }
}

TEST(undoing_an_improvement_is_a_regression_and_undoing_a_regression_an_improvement)
{
    assert_int_equal(count_in_100((const Segment[]){ { 19, 130 }, { 1, 100 }, { 0 } }, 130, VERDICT_REGRESSED), 100);
    assert_int_equal(count_in_100((const Segment[]){ { 18, 100 }, { 2, 130 }, { 0 } }, 100, VERDICT_IMPROVED), 100);
}

TEST(a_disturbed_baseline_makes_no_improvement)
{
    static const Segment disturbed[] = { { 19, 100 }, { 1, 140 }, { 0 } };
    assert_in_range(count_in_100(disturbed, 100, VERDICT_IMPROVED), 0, 1);
    assert_int_equal(count_in_100(disturbed, 70, VERDICT_IMPROVED), 100);
    g_autoptr(Comparing) c = judge(disturbed, 100, 0);
    assert_contains(comparing_row(c, "a", NULL)->note, "disturbed");
}

TEST(only_recent_runs_count)
{
    Segment segments[42] = { [40] = { 30, 100 } };
    for (int i = 0; i < 40; i++)
        segments[i] = (Segment){ 1, i % 2 ? 100 : 200 };
    g_autoptr(Comparing) c = judge(segments, 120, 0);
    assert_verdict(comparing_row(c, "a", NULL), "regressed");
}

TEST(a_short_history_falls_back_on_the_launches_and_says_so)
{
    g_autoptr(Comparing) c = judge((const Segment[]){ { 4, 100 }, { 0 } }, 150, 0);
    assert_verdict(comparing_row(c, "a", NULL), "regressed");
    assert_evidence(comparing_row(c, "a", NULL), "samples");
    g_autofree char *remarks = comparing_remarks(c);
    assert_contains(remarks, "warning: With fewer than 5 stored runs");
}

static Comparing *judge_after_steady_history(const char *stored, const char *head)
{
    g_autoptr(ResultSet) run = results_from(stored);
    g_autoptr(ResultSet) head_results = results_from(head);
    g_autoptr(GPtrArray) history = g_ptr_array_new();
    while (history->len < 10)
        g_ptr_array_add(history, run);
    Comparing *c = comparing_new();
    record_side(c->suite, SIDE_HEAD, head_results);
    record_history(c->suite, history);
    comparing_judge(c);
    return c;
}

TEST(a_head_that_met_a_noisy_hour_is_not_held_to_a_quiet_history)
{
    g_autoptr(Comparing) c = judge_after_steady_history("{'name':'a','samples':[99,100,101]}",
                                                        "{'name':'a','samples':[100,150,101,140,125]}");
    assert_verdict(comparing_row(c, "a", NULL), "inconclusive");
}

TEST(a_size_that_never_moves_is_judged_by_the_threshold)
{
    g_autoptr(Comparing) c =
        judge_after_steady_history("{'name':'a','value':1000,'unit':'B'}", "{'name':'a','value':1.03,'unit':'kB'}");
    assert_verdict(comparing_row(c, "a", NULL), "regressed");
    assert_evidence(comparing_row(c, "a", NULL), "threshold");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(verdicts_use_the_spread_between_runs_and_survive_steps_and_outliers),
        cmocka_unit_test(undoing_an_improvement_is_a_regression_and_undoing_a_regression_an_improvement),
        cmocka_unit_test(a_disturbed_baseline_makes_no_improvement),
        cmocka_unit_test(only_recent_runs_count),
        cmocka_unit_test(a_short_history_falls_back_on_the_launches_and_says_so),
        cmocka_unit_test(a_head_that_met_a_noisy_hour_is_not_held_to_a_quiet_history),
        cmocka_unit_test(a_size_that_never_moves_is_judged_by_the_threshold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
