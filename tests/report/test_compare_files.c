/* Matching, rules, groups and geomeans, and the verdicts on two files. */
#include "report/compare/summarise.h"
#include "tests/support/comparing.h"

static Comparing *compare(const char *base, const char *head)
{
    Comparing *comparing = comparing_new();
    comparing_judge_files(comparing, base, head);
    return comparing;
}

TEST(bare_numbers_are_judged_by_the_threshold_in_their_own_direction)
{
    g_autoptr(Comparing) c =
        compare("{'name':'time','value':100,'unit':'ms'},{'name':'rate','value':100,'unit':'MB/s'},"
                "{'name':'edge','value':100,'unit':'ms'}",
                "{'name':'time','value':200,'unit':'ms'},{'name':'rate','value':125,'unit':'MB/s'},"
                "{'name':'edge','value':102,'unit':'ms'}");
    const Row *time = comparing_row(c, "time", NULL), *rate = comparing_row(c, "rate", NULL);
    assert_verdict(time, "regressed");
    assert_evidence(time, "threshold");
    assert_near(time->change, 1, 1e-12);
    assert_near(time->relative, 0.5, 1e-12);
    assert_near(time->low, NAN, 0);
    assert_verdict(rate, "improved");
    assert_near(rate->relative, 1.25, 1e-12);
    assert_verdict(comparing_row(c, "edge", NULL), "unchanged");
    assert_near(c->report->geomean.relative, cbrt(0.5 * 1.25 / 1.02), 1e-12);
    assert_near(c->report->geomean.low, NAN, 0);
    assert_verdict(c->report, "regressed");
}

TEST(what_is_not_on_both_sides_stays_out_of_every_mean)
{
    g_autoptr(Comparing) c =
        compare("{'name':'gone','value':1},{'name':'skip','value':1},{'name':'nan','value':1},"
                "{'name':'broken','status':'failed'},{'name':'mended','status':'failed'}",
                "{'name':'new','value':1},{'name':'skip','status':'skipped'},{'name':'nan','value':NaN},"
                "{'name':'broken','status':'failed'},{'name':'mended','value':1}");
    static const char *const expected[][2] = { { "gone", "removed" }, { "new", "added" },     { "skip", "skipped" },
                                               { "nan", "skipped" },  { "broken", "failed" }, { "mended", "added" } };
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        assert_verdict(comparing_row(c, expected[i][0], NULL), expected[i][1]);
    assert_int_equal(c->report->geomean.count, 0);
    assert_near(c->report->geomean.relative, NAN, 0);
    assert_verdict(c->report, "uncompared");
}

TEST(a_newly_failing_benchmark_or_a_failed_suite_outranks_a_regression)
{
    g_autoptr(Comparing) c = compare("{'name':'a','value':1},{'name':'b','value':1}",
                                     "{'name':'a','value':2},{'name':'b','status':'failed'}");
    assert_verdict(c->report, "failed");

    g_autoptr(Comparing) other = compare("{'name':'a','value':1}", "{'name':'a','value':2}");
    SuiteDetails *suite = report_add_suite(other->report, "second");
    suite->base.error = g_strdup("the build failed");
    report_summarise(other->report);
    assert_verdict(other->report, "regressed");
    suite->head.error = g_strdup("the build failed");
    report_summarise(other->report);
    assert_verdict(other->report, "failed");
}

TEST(zero_and_negative_values_are_judged_but_enter_no_geomean)
{
    g_autoptr(Comparing) c = compare("{'name':'still','value':0},{'name':'from','value':0},{'name':'to','value':4},"
                                     "{'name':'negative','value':-10},{'name':'noisy','samples':[0,0,0,0]}",
                                     "{'name':'still','value':0},{'name':'from','value':3},{'name':'to','value':0},"
                                     "{'name':'negative','value':-5},{'name':'noisy','samples':[0,0,1,5]}");
    assert_verdict(comparing_row(c, "still", NULL), "unchanged");
    assert_near(comparing_row(c, "still", NULL)->change, 0, 0);
    assert_verdict(comparing_row(c, "from", NULL), "regressed");
    assert_near(comparing_row(c, "from", NULL)->change, NAN, 0);
    assert_verdict(comparing_row(c, "to", NULL), "improved");
    assert_near(comparing_row(c, "to", NULL)->change, -1, 0);
    assert_verdict(comparing_row(c, "negative", NULL), "regressed");
    assert_near(comparing_row(c, "negative", NULL)->change, 0.5, 0);
    assert_verdict(comparing_row(c, "noisy", NULL), "inconclusive");
    assert_int_equal(c->report->geomean.count, 0);
}

TEST(a_changed_unit_is_converted_to_the_heads)
{
    g_autoptr(Comparing) c = compare("{'name':'a','value':2,'unit':'MiB'}", "{'name':'a','value':2048,'unit':'KiB'}");
    const Row *row = comparing_row(c, "a", NULL);
    assert_verdict(row, "unchanged");
    assert_string_equal(row->unit, "KiB");
    assert_near(row->base.value, 2048, 0);
}

TEST(units_or_directions_that_clash_are_not_compared)
{
    g_autoptr(Comparing) c =
        compare("{'name':'unit','value':2,'unit':'MB'},{'name':'way','value':2,'better':'lower'}",
                "{'name':'unit','value':9,'unit':'ms'},{'name':'way','value':9,'better':'higher'}");
    const Row *unit = comparing_row(c, "unit", NULL);
    assert_verdict(unit, "skipped");
    assert_contains(unit->note, "'MB'");
    assert_near(unit->base.value, NAN, 0);
    assert_verdict(comparing_row(c, "way", NULL), "skipped");
    assert_verdict(c->report, "uncompared");
    g_autofree char *remarks = comparing_remarks(c);
    assert_contains(remarks, "warning: 2 benchmarks of 'suite' could not be compared");
}

TEST(samples_get_a_welch_test)
{
    g_autoptr(Comparing) c =
        compare("{'name':'clear','samples':[100,101,99,100]},{'name':'noisy','samples':[100,130,80,95]},"
                "{'name':'same','samples':[100,100.1,99.9]},{'name':'size','samples':[50,50]}",
                "{'name':'clear','samples':[110,111,109,110]},{'name':'noisy','samples':[110,140,90,120]},"
                "{'name':'same','samples':[100.2,100,99.9]},{'name':'size','samples':[55,55]}");
    const Row *clear = comparing_row(c, "clear", NULL);
    assert_verdict(clear, "regressed");
    assert_evidence(clear, "samples");
    assert_near(clear->change, 0.1, 1e-12);
    assert_true(0.08 < clear->low && clear->low < 0.1 && 0.1 < clear->high && clear->high < 0.12);
    assert_verdict(comparing_row(c, "noisy", NULL), "inconclusive");
    assert_true(comparing_row(c, "noisy", NULL)->detectable > 0.5);
    assert_verdict(comparing_row(c, "same", NULL), "unchanged");
    assert_verdict(comparing_row(c, "size", NULL), "regressed");
    assert_evidence(comparing_row(c, "size", NULL), "threshold");
    assert_true(c->report->geomean.low < c->report->geomean.relative &&
                c->report->geomean.relative < c->report->geomean.high);
}

TEST(a_stated_spread_must_be_exceeded_three_times)
{
    g_autoptr(Comparing) c =
        compare("{'name':'over','value':100,'range':'2%'},{'name':'under','value':100,'range':'2%'},"
                "{'name':'one side','value':100}",
                "{'name':'over','value':110,'range':'2%'},{'name':'under','value':108,'range':'2%'},"
                "{'name':'one side','value':108,'range':'2%'}");
    assert_verdict(comparing_row(c, "over", NULL), "regressed");
    assert_evidence(comparing_row(c, "over", NULL), "samples");
    assert_near(comparing_row(c, "over", NULL)->base.noise, 0.02, 1e-12);
    assert_verdict(comparing_row(c, "under", NULL), "inconclusive");
    assert_verdict(comparing_row(c, "one side", NULL), "inconclusive");
}

TEST(a_few_bare_numbers_leave_the_geomean_its_interval)
{
    static const char entries[] =
        "{'name':'a','value':1,'range':'1%'},{'name':'b','value':1,'range':'1%'},{'name':'bare','value':1}";
    g_autoptr(Comparing) c = compare(entries, entries);
    assert_near(c->report->geomean.high, 1 + comparing_row(c, "a", NULL)->high, 1e-12);
}

TEST(rules_and_the_filter_apply_by_name_and_the_last_rule_wins)
{
    g_autoptr(Comparing) c = comparing_new();
    g_autoptr(GRegex) filter = g_regex_new("^io/", 0, 0, NULL);
    c->suite->policy.filter = filter;
    comparing_add_rule(c, "^io/")->threshold = 0.2;
    comparing_add_rule(c, "strict|score")->threshold = 0.05;
    comparing_add_rule(c, "score")->better = BETTER_HIGHER;
    comparing_add_rule(c, "flaky")->ignore = true;
    comparing_judge_files(c,
                          "{'name':'io/lax','value':10},{'name':'io/strict','value':10},{'name':'io/score','value':10},"
                          "{'name':'io/flaky','value':10},{'name':'other','value':10}",
                          "{'name':'io/lax','value':11},{'name':'io/strict','value':11},{'name':'io/score','value':11},"
                          "{'name':'io/flaky','status':'failed'},{'name':'other','value':11}");
    assert_int_equal(c->report->rows->len, 3);
    assert_verdict(comparing_row(c, "io/lax", NULL), "unchanged");
    assert_verdict(comparing_row(c, "io/strict", NULL), "regressed");
    assert_verdict(comparing_row(c, "io/score", NULL), "improved");
    assert_verdict(c->report, "regressed");
    g_autofree char *remarks = comparing_remarks(c);
    assert_string_equal(remarks, "note: The rules ignore 1 benchmark of 'suite'.\n");
}

#define ALLOCS(name, value) "{'name':'" name "','metric':'allocs','primary':false,'value':" #value "}"

TEST(secondary_metrics_are_judged_and_decide_nothing)
{
    g_autoptr(Comparing) c =
        compare("{'name':'a','value':10}," ALLOCS("a", 1), "{'name':'a','value':10}," ALLOCS("a", 9));
    assert_verdict(comparing_row(c, "a", "allocs"), "regressed");
    assert_verdict(c->report, "unchanged");
    assert_int_equal(c->report->geomean.count, 1);
    assert_int_equal(suite_test_count(c->suite), 1);
}

TEST(a_requested_metric_decides_where_both_sides_have_it)
{
    g_autoptr(Comparing) c = comparing_new();
    comparing_add_rule(c, "")->metric = g_strdup("allocs");
    comparing_judge_files(c, "{'name':'a','value':10},{'name':'b','value':10}," ALLOCS("a", 1),
                          "{'name':'a','value':5},{'name':'b','value':10}," ALLOCS("a", 2) "," ALLOCS("b", 2));
    assert_true(comparing_row(c, "a", "allocs")->primary);
    assert_false(comparing_row(c, "a", NULL)->primary);
    assert_true(comparing_row(c, "b", NULL)->primary);
    assert_false(comparing_row(c, "b", "allocs")->primary);
    assert_near(c->report->geomean.relative, sqrt(0.5), 1e-12);
    g_autofree char *remarks = comparing_remarks(c);
    assert_contains(remarks, "warning: The metric 'allocs' is missing from 1 benchmark");
}

TEST(a_direction_given_with_a_metric_is_for_that_metric_alone)
{
    g_autoptr(Comparing) c = comparing_new();
    c->suite->policy.metric = "allocs";
    c->suite->policy.better = BETTER_HIGHER;
    comparing_judge_files(c, "{'name':'a','value':10}," ALLOCS("a", 1), "{'name':'a','value':20}," ALLOCS("a", 2));
    assert_verdict(comparing_row(c, "a", "allocs"), "improved");
    assert_verdict(comparing_row(c, "a", NULL), "regressed");
}

TEST(a_failure_reaches_the_metric_that_decides)
{
    g_autoptr(Comparing) c = comparing_new();
    c->suite->policy.metric = "allocs";
    comparing_judge_files(c, "{'name':'a','value':10}," ALLOCS("a", 1),
                          "{'name':'a','status':'failed','reason':'oom'}");
    assert_verdict(comparing_row(c, "a", "allocs"), "failed");
    assert_string_equal(comparing_row(c, "a", "allocs")->head.reason, "oom");
    assert_int_equal(c->report->tally.of[VERDICT_FAILED], 1);
    assert_verdict(c->report, "failed");
}

TEST(a_group_is_the_chosen_parameters_else_its_own_else_the_first_word)
{
    static const char entries[] =
        "{'name':'sort','params':{'n':'8','T':'I8'},'group':'own','value':1},"
        "{'name':'scan/big','group':'own','value':1},{'name':'BM_parse_json/8','value':1},"
        "{'name':'test_parse xml','value':1},{'name':'/api/users','value':1},{'name':'BM_','value':1}";
    static const char *const names[] = { "T=I8, n=8", "own", "parse", "api", "BM_" };
    g_autoptr(Comparing) c = comparing_new();
    c->suite->policy.group_by = (const char *const[]){ "T", "n", NULL };
    comparing_judge_files(c, entries, entries);
    report_summarise(c->report);
    require(c->report->groups->len == G_N_ELEMENTS(names));
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const Group *group = c->report->groups->pdata[i];
        assert_string_equal(group->name, names[i]);
        assert_int_equal(group->geomean.count, i == 2 ? 2 : 1);
    }
}

TEST(further_baselines_are_columns_in_the_rows_unit)
{
    g_autoptr(Comparing) c = compare("{'name':'a','value':2,'unit':'kB'},{'name':'b','value':1}",
                                     "{'name':'a','value':2,'unit':'kB'},{'name':'b','value':1}");
    g_autoptr(ResultSet) older =
        results_from("{'name':'a','samples':[1,3,8],'unit':'MB'},{'name':'only here','value':1}");
    record_column(c->suite, 0, older);
    comparing_judge(c);
    assert_near(row_other(comparing_row(c, "a", NULL), 0), 3000, 1e-12);
    assert_near(row_other(comparing_row(c, "b", NULL), 0), NAN, 0);
    assert_int_equal(c->report->rows->len, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bare_numbers_are_judged_by_the_threshold_in_their_own_direction),
        cmocka_unit_test(what_is_not_on_both_sides_stays_out_of_every_mean),
        cmocka_unit_test(a_newly_failing_benchmark_or_a_failed_suite_outranks_a_regression),
        cmocka_unit_test(zero_and_negative_values_are_judged_but_enter_no_geomean),
        cmocka_unit_test(a_changed_unit_is_converted_to_the_heads),
        cmocka_unit_test(units_or_directions_that_clash_are_not_compared),
        cmocka_unit_test(samples_get_a_welch_test),
        cmocka_unit_test(a_stated_spread_must_be_exceeded_three_times),
        cmocka_unit_test(a_few_bare_numbers_leave_the_geomean_its_interval),
        cmocka_unit_test(rules_and_the_filter_apply_by_name_and_the_last_rule_wins),
        cmocka_unit_test(secondary_metrics_are_judged_and_decide_nothing),
        cmocka_unit_test(a_requested_metric_decides_where_both_sides_have_it),
        cmocka_unit_test(a_direction_given_with_a_metric_is_for_that_metric_alone),
        cmocka_unit_test(a_failure_reaches_the_metric_that_decides),
        cmocka_unit_test(a_group_is_the_chosen_parameters_else_its_own_else_the_first_word),
        cmocka_unit_test(further_baselines_are_columns_in_the_rows_unit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
