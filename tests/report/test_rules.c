/* Rules for single metrics, limits and least changes. */
#include "report/render/render.h"
#include "tests/support/comparing.h"

static void add_rounds(Comparing *comparing, unsigned count, const double base[2], const double head[2])
{
    static const char form[] =
        "{'name':'get','unit':'ms','value':%g},{'name':'get','metric':'p99','primary':false,'unit':'ms','value':%g}";
    g_autofree char *before = g_strdup_printf(form, base[0], base[1]), *after = g_strdup_printf(form, head[0], head[1]);
    comparing_add_rounds(comparing, count, before, after);
}

#define FIGURES(...) ((const double[]){ __VA_ARGS__ })

static Comparing *with_limit(const char *metric, const char *limit)
{
    Comparing *comparing = comparing_new();
    Rule *rule = comparing_add_rule(comparing, ".");
    rule->subject = (char *)metric;
    rule->limit = (char *)limit;
    return comparing;
}

TEST(a_threshold_for_one_metric_leaves_the_others)
{
    g_autoptr(Comparing) comparing = comparing_new();
    Rule *rule = comparing_add_rule(comparing, "get");
    rule->subject = (char *)"p99";
    rule->threshold = 0.25;
    add_rounds(comparing, 9, FIGURES(10, 50), FIGURES(11, 58));
    comparing_judge(comparing);
    assert_verdict(comparing_row(comparing, "get", NULL), "regressed");
    assert_verdict(comparing_row(comparing, "get", "p99"), "unchanged");
}

TEST(a_main_figure_that_another_displaces_still_costs_the_tick)
{
    g_autoptr(Comparing) comparing = comparing_new();
    Rule *rule = comparing_add_rule(comparing, "get");
    rule->metric = g_strdup("p99");
    rule->threshold = 0.2;
    add_rounds(comparing, 9, FIGURES(10, 50), FIGURES(10.8, 54));
    comparing_judge(comparing);
    assert_int_equal(comparing->report->headline, HEADLINE_IN_DOUBT);
    assert_true(comparing_row(comparing, "get", NULL)->worse_beside);
}

TEST(only_a_head_that_crosses_a_limit_is_blamed)
{
    const struct {
        double base, head;
        LimitState state;
    } cases[] = {
        { 49.8, 50.3, LIMIT_CROSSED }, { 49.8, 50, LIMIT_KEPT }, { 50.2, 50.3, LIMIT_ALREADY }, { 60, 40, LIMIT_KEPT }
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Comparing) comparing = with_limit("p99", "0.05 s");
        add_rounds(comparing, 9, FIGURES(10, cases[i].base), FIGURES(10, cases[i].head));
        comparing_judge(comparing);
        assert_int_equal(comparing_row(comparing, "get", "p99")->limit_state, cases[i].state);
        assert_int_equal(comparing->report->headline,
                         cases[i].state == LIMIT_CROSSED ? HEADLINE_REGRESSED : HEADLINE_NO_CHANGE);
    }
}

TEST(noise_crosses_no_limit_and_keeps_the_rounds_going)
{
    g_autoptr(Comparing) comparing = with_limit("p99", "50 ms");
    add_rounds(comparing, 5, FIGURES(10, 49), FIGURES(10, 53));
    add_rounds(comparing, 4, FIGURES(10, 49), FIGURES(10, 47));
    assert_false(comparing_is_settled(comparing));
    comparing_judge(comparing);
    assert_int_equal(comparing_row(comparing, "get", "p99")->limit_state, LIMIT_UNPROVED);
    assert_verdict(comparing->report, "unchanged");
}

TEST(a_limit_is_a_floor_for_a_rate_and_holds_for_a_new_benchmark)
{
    g_autoptr(Comparing) comparing = with_limit(NULL, "1000");
    comparing->all->base.kind = REVISION_FILE;
    comparing_judge_files(comparing, "{'name':'old','unit':'ops/s','value':1001}",
                          "{'name':'old','unit':'ops/s','value':1000},{'name':'new','unit':'ops/s','value':999}");
    assert_verdict(comparing_row(comparing, "old", NULL), "unchanged");
    assert_near(row_slowdown(comparing_row(comparing, "new", NULL)), 1, 0);
    g_autofree char *comment = render_markdown(comparing->report, 60000);
    assert_contains(comment, "### 🔴 1 figure has crossed its limit");
    assert_contains(comment, "under its limit of 1000 ops/s");
}

TEST(a_change_under_the_least_is_not_flagged)
{
    const struct {
        unsigned base, head;
        const char *verdict;
    } cases[] = { { 100, 1123, "unchanged" },
                  { 100, 1124, "regressed" },
                  { 0, 1000, "unchanged" },
                  { 0, 2000, "regressed" },
                  { 900000, 902000, "unchanged" } };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Comparing) comparing = comparing_new();
        comparing_add_rule(comparing, ".")->min_change = (char *)"1 KiB";
        g_autofree char *base = g_strdup_printf("{'name':'a','unit':'B','value':%u}", cases[i].base);
        g_autofree char *head = g_strdup_printf("{'name':'a','unit':'B','value':%u}", cases[i].head);
        comparing_add_rounds(comparing, 2, base, head);
        comparing_judge(comparing);
        assert_verdict(comparing_row(comparing, "a", NULL), cases[i].verdict);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_threshold_for_one_metric_leaves_the_others),
        cmocka_unit_test(a_main_figure_that_another_displaces_still_costs_the_tick),
        cmocka_unit_test(only_a_head_that_crosses_a_limit_is_blamed),
        cmocka_unit_test(noise_crosses_no_limit_and_keeps_the_rounds_going),
        cmocka_unit_test(a_limit_is_a_floor_for_a_rate_and_holds_for_a_new_benchmark),
        cmocka_unit_test(a_change_under_the_least_is_not_flagged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
