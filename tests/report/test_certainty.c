/* What a report claims to know: its tick, its doubts, and the words for both. */
#include "report/compare/summarise.h"
#include "report/render/render.h"
#include "tests/support/comparing.h"
#include "tests/support/reports.h"

static char *comment_of(Report *report)
{
    report_summarise(report);
    return render_markdown(report, COMMENT_MAX_BYTES);
}

static void add_unsure_row(Report *report, const char *name, double change, double low, double high)
{
    Row *row = sample_row(report, name, "ns", 100, 100 * (1 + change));
    row->verdict = VERDICT_INCONCLUSIVE;
    row->low = low;
    row->high = high;
}

static Report *report_with(unsigned known, unsigned unknown)
{
    Report *report = sample_report();
    ((SuiteDetails *)report->suites->pdata[0])->stop = STOP_BUDGET;
    for (unsigned i = 0; i < known + unknown; i++) {
        g_autofree char *name = g_strdup_printf("group/b%u", i);
        add_unsure_row(report, name, 0.01, i < known ? -0.08 : -0.3, i < known ? 0.09 : 0.4);
    }
    return report;
}

TEST(a_few_noisy_benchmarks_are_counted_and_leave_the_tick)
{
    g_autoptr(Report) report = report_with(8, 2);
    g_autofree char *comment = comment_of(report);
    assert_contains(comment, "### ✅ No change found in 8 benchmarks; 2 could not be judged\n");
    assert_contains(comment, "8 benchmarks are within 9% of the baseline.");
    assert_contains(comment, "`group/b8` and `group/b9`");
}

TEST(many_noisy_benchmarks_take_the_tick_away)
{
    g_autoptr(Report) report = report_with(6, 4);
    g_autofree char *comment = comment_of(report);
    assert_contains(comment, "### ⚠️ Too little data to judge 4 of 10 benchmarks\n");
}

TEST(a_run_that_saw_nothing_draws_nothing_and_says_what_would_help)
{
    g_autoptr(Report) report = report_with(0, 3);
    g_autofree char *comment = comment_of(report);
    assert_contains(comment, "raise `budget`");
    static const char *const drawn[] = { "Geomean", "mermaid", "`-`", "99.0%" };
    for (size_t i = 0; i < G_N_ELEMENTS(drawn); i++)
        assert_lacks(comment, drawn[i]);
    g_autofree char *terminal = render_terminal(report, false, 120);
    assert_contains(terminal, "In doubt: Too little data to judge 3 benchmarks\n");
    assert_lacks(terminal, "Geomean");
}

TEST(a_large_slowdown_that_is_not_proved_is_named_among_any_number_of_quiet_benchmarks)
{
    g_autoptr(Report) report = report_with(50, 0);
    add_unsure_row(report, "slow", 79, -0.5, 9000);
    g_autofree char *comment = comment_of(report);
    assert_contains(comment, "### ⚠️ `slow` looks 80× slower, but that is not proved\n");
}

TEST(a_wide_threshold_widens_what_counts_as_known)
{
    g_autoptr(Report) report = report_with(0, 1);
    ((Row *)report->rows->pdata[0])->threshold = 0.25;
    report_summarise(report);
    assert_int_equal(report->headline, HEADLINE_NO_CHANGE);
}

TEST(a_change_that_straddles_the_threshold_says_so)
{
    g_autoptr(Report) report = sample_report();
    sample_row(report, "over", "ns", 1000, 1025);
    add_unsure_row(report, "under", 0.015, 0.005, 0.025);
    sample_row(report, "clear", "ns", 1000, 1100);
    g_autofree char *comment = comment_of(report);
    assert_contains(comment, "**2.5% slower** ±0.8 (may be under 2%) |");
    assert_contains(comment, "1.5%\u00a0slower\u00a0±1.0\u00a0(may\u00a0be\u00a0over\u00a02%) |");
    assert_contains(comment, "**10.0% slower** ±0.9 |");
}

TEST(a_large_gain_is_a_factor_without_a_sign)
{
    g_autoptr(Report) report = sample_report();
    sample_row(report, "a", "ns", 300, 100);
    g_autofree char *comment = comment_of(report);
    assert_contains(comment, "**3.00× faster**");
    assert_lacks(comment, "-66");
}

TEST(sizes_and_times_have_their_own_geomeans)
{
    g_autoptr(Report) report = sample_report();
    sample_row(report, "t/a", "ns", 100, 200);
    sample_row(report, "t/b", "ns", 100, 200);
    sample_row(report, "s/a", "B", 100, 50);
    sample_row(report, "s/b", "B", 100, 50);
    g_autofree char *comment = comment_of(report);
    assert_contains(comment, "Geomean of 2 speeds: **50.0%** of the baseline's speed");
    assert_contains(comment, "Geomean of 2 sizes: **50.0%** of the baseline's size");
    assert_near(report->geomean.relative, 1, 1e-12);
}

#define TIME_AND_ALLOCATIONS(count)                                                                                    \
    "{'name':'a','value':100,'unit':'ns'},{'name':'a','metric':'allocs','primary':false,'value':" #count "}"

TEST(an_exact_figure_that_got_worse_is_in_view_although_it_decides_nothing)
{
    g_autoptr(Comparing) c = comparing_new();
    comparing_add_rounds(c, 8, TIME_AND_ALLOCATIONS(0), TIME_AND_ALLOCATIONS(3));
    comparing_judge(c);
    assert_verdict(c->report, "unchanged");
    g_autofree char *comment = comment_of(c->report);
    assert_contains(comment, "⚠️ `a` is worse in `allocs`; no other change found in 1 benchmark\n");
    assert_non_null(g_strstr_len(comment, strstr(comment, "<details>") - comment, "allocs"));
}

TEST(a_watched_figure_decides_and_stays_out_of_the_geomean)
{
    g_autoptr(Comparing) c = comparing_new();
    static const char *const watch[] = { "allocs", "alocs", NULL };
    c->suite->policy.watch = watch;
    comparing_add_rounds(c, 8, TIME_AND_ALLOCATIONS(2), TIME_AND_ALLOCATIONS(3));
    comparing_judge(c);
    assert_verdict(c->report, "regressed");
    assert_int_equal(c->report->geomean.count, 1);
    g_autofree char *headline = render_headline(c->report), *remarks = comparing_remarks(c);
    assert_string_equal(headline, "1 watched figure is worse");
    assert_contains(remarks, "has the metric 'alocs' that 'watch' names");
    assert_lacks(remarks, "'allocs'");
}

TEST(the_values_of_a_row_give_its_change)
{
    static const double base[] = { 244, 240, 350, 352, 243, 349, 241, 245, 351 },
                        head[] = { 350, 272, 396, 399, 275, 395, 273, 351, 352 };
    g_autoptr(Comparing) c = comparing_new();
    for (size_t i = 0; i < G_N_ELEMENTS(base); i++) {
        g_autofree char *before = g_strdup_printf("{'name':'a','value':%g}", base[i]);
        g_autofree char *after = g_strdup_printf("{'name':'a','value':%g}", head[i]);
        comparing_add_rounds(c, 1, before, after);
    }
    comparing_judge(c);
    const Row *row = comparing_row(c, "a", NULL);
    assert_near(row->head.value / row->base.value - 1, row->change, 1e-9);
}

TEST(a_watched_figure_that_stays_is_not_counted_as_a_benchmark)
{
    g_autoptr(Comparing) c = comparing_new();
    c->suite->policy.watch = (const char *const[]){ "allocs", NULL };
    comparing_add_rounds(c, 8, TIME_AND_ALLOCATIONS(2), TIME_AND_ALLOCATIONS(2));
    comparing_judge(c);
    g_autofree char *comment = comment_of(c->report);
    assert_contains(comment, " over 1 benchmark</summary>");
    assert_contains(comment, "Other metrics (1), which decide nothing unless they are watched");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_few_noisy_benchmarks_are_counted_and_leave_the_tick),
        cmocka_unit_test(many_noisy_benchmarks_take_the_tick_away),
        cmocka_unit_test(a_run_that_saw_nothing_draws_nothing_and_says_what_would_help),
        cmocka_unit_test(a_large_slowdown_that_is_not_proved_is_named_among_any_number_of_quiet_benchmarks),
        cmocka_unit_test(a_wide_threshold_widens_what_counts_as_known),
        cmocka_unit_test(a_change_that_straddles_the_threshold_says_so),
        cmocka_unit_test(a_large_gain_is_a_factor_without_a_sign),
        cmocka_unit_test(sizes_and_times_have_their_own_geomeans),
        cmocka_unit_test(an_exact_figure_that_got_worse_is_in_view_although_it_decides_nothing),
        cmocka_unit_test(a_watched_figure_decides_and_stays_out_of_the_geomean),
        cmocka_unit_test(the_values_of_a_row_give_its_change),
        cmocka_unit_test(a_watched_figure_that_stays_is_not_counted_as_a_benchmark),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
