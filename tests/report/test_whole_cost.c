/* Costs that a benchmark's quietest figure leaves out. */
#include "report/compare/record.h"
#include "report/formats/format.h"
#include "report/formats/several_files.h"
#include "report/render/render.h"
#include "tests/support/comparing.h"

#define SAMPLES(...) "{'name':'a','unit':'ms','samples':[" #__VA_ARGS__ "]}"
#define MS(name, value) "{'name':'" name "','unit':'ms','value':" #value "}"
#define BESIDE(metric, unit, value)                                                                                    \
    ",{'name':'a','primary':false,'metric':'" metric "','unit':'" unit "','value':" #value "}"

static void expect(Comparing *c, Headline headline, const char *words)
{
    comparing_judge(c);
    g_autofree char *text = render_headline(c->report);
    assert_contains(text, words);
    assert_int_equal(c->report->headline, headline);
}

TEST(a_rare_slow_repetition_regresses_the_same_row_by_its_mean)
{
    g_autoptr(Comparing) c = comparing_new();
    comparing_add_rounds(c, 8, SAMPLES(10, 10, 10, 10), SAMPLES(10, 10, 10, 50));
    expect(c, HEADLINE_REGRESSED, "1 benchmark is slower");
    const Row *row = comparing_row(c, "a", NULL);
    assert_near(row->change, 1, 1e-6);
    assert_near(row->head.value, 20e6, 1);
    assert_contains(row->note, "+0.0%");
    assert_int_equal(c->report->rows->len, 1);
}

TEST(a_rate_is_slower_by_the_time_that_its_slow_repetition_took)
{
    g_autoptr(Comparing) c = comparing_new();
    comparing_add_rounds(c, 8, "{'name':'a','unit':'ops/s','samples':[100,100,100,100]}",
                         "{'name':'a','unit':'ops/s','samples':[100,100,100,20]}");
    expect(c, HEADLINE_REGRESSED, "slower");
    assert_near(comparing_row(c, "a", NULL)->change, -0.5, 1e-6);
}

TEST(nothing_is_faster_whose_mean_is_not)
{
    g_autoptr(Comparing) c = comparing_new();
    comparing_add_rounds(c, 8, SAMPLES(10, 10, 10), SAMPLES(8, 8, 15));
    expect(c, HEADLINE_NO_CHANGE, "");
    assert_verdict(comparing_row(c, "a", NULL), "inconclusive");
}

TEST(one_slow_launch_in_four_is_neither_settled_nor_ticked)
{
    g_autoptr(Comparing) c = comparing_new();
    for (unsigned i = 0; i < 15; i++) {
        comparing_add_rounds(c, 3, MS("a", 10), MS("a", 10));
        comparing_add_rounds(c, 1, MS("a", 10), MS("a", 100));
        assert_false(i < 8 && comparing_is_settled(c));
        if (i == 2)
            expect(c, HEADLINE_IN_DOUBT, "not proved");
    }
    expect(c, HEADLINE_REGRESSED, "slower");
    assert_near(comparing_row(c, "a", NULL)->change, 2.25, 1e-6);
}

TEST(the_plain_pass_gives_the_mean_and_the_counts_and_is_stored)
{
    g_autoptr(Comparing) c = comparing_new(), plain = comparing_new();
    comparing_add_rounds(c, 8, MS("a", 10) BESIDE("allocs/op", "", 272), MS("a", 10) BESIDE("allocs/op", "", 300));
    comparing_add_rounds(plain, 3, MS("a", 11) BESIDE("allocs/op", "", 0), MS("a", 22) BESIDE("allocs/op", "", 0));
    record_plain(c->suite, plain->suite);
    expect(c, HEADLINE_REGRESSED, "slower");
    assert_near(comparing_row(c, "a", NULL)->change, 1, 1e-6);
    assert_near(comparing_row(c, "a", "allocs/op")->head.value, 0, 0);
    g_autoptr(ResultSet) stored = suite_head_results(c->suite);
    const Result *mean = stored->results->pdata[2];
    assert_string_equal(mean->metric, METRIC_PLAIN_MEAN);
    assert_near(result_mean(mean), 22e6, 0);
}

TEST(a_plain_pass_that_gave_nothing_earns_no_tick)
{
    g_autoptr(Comparing) c = comparing_new(), plain = comparing_new();
    comparing_add_rounds(c, 8, MS("a", 10), MS("a", 10));
    record_plain(c->suite, plain->suite);
    expect(c, HEADLINE_IN_DOUBT, "Too little data");
}

TEST(a_far_worse_tail_is_named_unless_it_only_follows_the_main_figure)
{
    g_autoptr(Comparing) tail = comparing_new(), both = comparing_new();
    comparing_add_rounds(tail, 8, MS("a", 10) BESIDE("p99", "ms", 20), MS("a", 10) BESIDE("p99", "ms", 160));
    expect(tail, HEADLINE_IN_DOUBT, "1 other figure is worse");
    comparing_add_rounds(both, 8, MS("a", 10) BESIDE("p99", "ms", 20), MS("a", 15) BESIDE("p99", "ms", 30));
    expect(both, HEADLINE_REGRESSED, "slower");
    assert_int_equal(both->report->worse_beside, 0);
}

TEST(more_errors_fail_a_benchmark_and_a_stray_one_does_not)
{
    g_autoptr(Comparing) many = comparing_new(), stray = comparing_new();
    comparing_add_rounds(many, 3, MS("a", 40) BESIDE("failed", "%", 0), MS("a", 3) BESIDE("failed", "%", 70));
    expect(many, HEADLINE_FAILED, "1 benchmark newly fails");
    assert_string_equal(comparing_row(many, "a", NULL)->head.reason, "failed rose from 0% to 70%");
    comparing_add_rounds(stray, 3, MS("a", 40) BESIDE("failed", "%", 0), MS("a", 40) BESIDE("failed", "%", 0.1));
    expect(stray, HEADLINE_IN_DOUBT, "worse");
}

TEST(a_third_of_the_benchmarks_gone_costs_the_tick)
{
    g_autoptr(Comparing) third = comparing_new(), fourth = comparing_new();
    comparing_add_rounds(third, 8, MS("a", 1) "," MS("b", 1) "," MS("c", 1), MS("a", 1) "," MS("b", 1));
    expect(third, HEADLINE_IN_DOUBT, "1 of the baseline's 3 benchmarks could not be compared");
    comparing_add_rounds(fourth, 8, MS("a", 1) "," MS("b", 1) "," MS("c", 1) "," MS("d", 1),
                         MS("a", 1) "," MS("b", 1) "," MS("c", 1));
    expect(fourth, HEADLINE_NO_CHANGE, "3 benchmarks");
    fourth->all->drops_suite = true;
    expect(fourth, HEADLINE_IN_DOUBT, "A suite was dropped");
}

TEST(memory_counts_unless_more_iterations_explain_it)
{
    g_autoptr(Comparing) c = comparing_new();
    for (unsigned i = 0; i < 8; i++) {
        comparing_add_rounds(c, 1, MS("a", 2), MS("a", 1));
        record_memory(c->suite, (double[]){ 50e6 + i * 1e5, 100e6 - i * 1e5 });
    }
    expect(c, HEADLINE_IN_DOUBT, "1 other figure is worse");
    Samples *sides = ((Measurement *)c->suite->measurements->pdata[0])->sides;
    sides[SIDE_BASE].iterations = 1000;
    sides[SIDE_HEAD].iterations = 2000;
    expect(c, HEADLINE_IMPROVED, "faster");
}

TEST(less_than_a_cycle_is_no_finding_until_one_side_takes_longer)
{
    g_autoptr(Comparing) c = comparing_new();
    comparing_add_rounds(c, 8, MS("empty", 1e-8) "," MS("filled", 1e-8), MS("empty", 4e-8) "," MS("filled", 2e-6));
    comparing_judge(c);
    assert_verdict(comparing_row(c, "empty", NULL), "unchanged");
    assert_verdict(comparing_row(c, "filled", NULL), "regressed");
}

static char *joined_names(const char *first, const char *second)
{
    g_autoptr(GPtrArray) sets = g_ptr_array_new_with_free_func((GDestroyNotify)result_set_free);
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_ptr_array_add(sets, results_from(MS("load", 1) "," MS("own", 1)));
    g_ptr_array_add(sets, results_from(MS("load", 5)));
    g_ptr_array_add(paths, (char *)first);
    g_ptr_array_add(paths, (char *)second);
    g_autoptr(ResultSet) all = result_set_new();
    assert_true(files_join(sets, paths, all, NULL));
    GString *names = g_string_new(NULL);
    for (unsigned i = 0; i < all->results->len; i++)
        g_string_append_printf(names, "%s;", ((const Result *)all->results->pdata[i])->name);
    return g_string_free(names, false);
}

TEST(equal_names_in_two_files_are_two_benchmarks_unless_the_files_are_repeats)
{
    static const char *const cases[][3] = {
        { "client", "server", "load (client);own;load (server);" },
        { "size-1", "size-2", "load (size-1);own;load (size-2);" },
        { "r/Run_9.json", "r/Run_10.json", "load;own;" },
        { "r/1.json", "r/2.json", "load;own;" },
        { "at-2026-03-01T10:00:01", "at-2026-03-01T10:00:07", "load;own;" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *names = joined_names(cases[i][0], cases[i][1]);
        assert_string_equal(names, cases[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rare_slow_repetition_regresses_the_same_row_by_its_mean),
        cmocka_unit_test(a_rate_is_slower_by_the_time_that_its_slow_repetition_took),
        cmocka_unit_test(nothing_is_faster_whose_mean_is_not),
        cmocka_unit_test(one_slow_launch_in_four_is_neither_settled_nor_ticked),
        cmocka_unit_test(the_plain_pass_gives_the_mean_and_the_counts_and_is_stored),
        cmocka_unit_test(a_plain_pass_that_gave_nothing_earns_no_tick),
        cmocka_unit_test(a_far_worse_tail_is_named_unless_it_only_follows_the_main_figure),
        cmocka_unit_test(more_errors_fail_a_benchmark_and_a_stray_one_does_not),
        cmocka_unit_test(a_third_of_the_benchmarks_gone_costs_the_tick),
        cmocka_unit_test(memory_counts_unless_more_iterations_explain_it),
        cmocka_unit_test(less_than_a_cycle_is_no_finding_until_one_side_takes_longer),
        cmocka_unit_test(equal_names_in_two_files_are_two_benchmarks_unless_the_files_are_repeats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
