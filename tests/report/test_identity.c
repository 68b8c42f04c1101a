/* Which benchmark of the baseline one of the head is. */
#include "report/render/render.h"
#include "tests/support/comparing.h"

/* The benchmark takes three times as long under its later name. */
static Comparing *renamed(const char *before, const char *after, const char *was)
{
    Comparing *comparing = comparing_new();
    if (was)
        comparing_add_rule(comparing, "^new")->was = (char *)was;
    g_autofree char *base = g_strdup_printf("{'name':'%s','unit':'ms','value':10}", before),
                    *head = g_strdup_printf("{'name':'%s','unit':'ms','value':30}", after);
    comparing_judge_files(comparing, base, head);
    return comparing;
}

TEST(a_benchmark_that_moved_or_holds_a_hash_is_the_same)
{
    static const char *const names[][2] = {
        { "example.org/m/old.BenchmarkSort", "example.org/m/new.BenchmarkSort" },
        { "tests/test_a.py::test_sort[10]", "benchmarks/test_b.py::test_sort[10]" },
        { "src/a.bench.ts > sort > small", "bench/sort.bench.ts > sort > small" },
        { "org.old.Sorting.small", "org.next.util.Sorting.small" },
        { "load main-3f9a1c0e.js", "load main-b77d02aa.js" },
        { "index-BxK_3mQz.css", "index-D-w9aPfL.css" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(Comparing) comparing = renamed(names[i][0], names[i][1], NULL);
        const Row *row = comparing_row(comparing, names[i][1], NULL);
        assert_verdict(row, "regressed");
        assert_string_equal(row->former_name, names[i][0]);
        assert_int_equal(comparing->report->rows->len, 1);
        g_autofree char *text = render_terminal(comparing->report, false, 0);
        assert_contains(text, names[i][0]);
    }
}

TEST(a_changed_parameter_or_word_is_no_renaming)
{
    static const char *const names[][2] = {
        { "sort/1000", "sort/2000" },
        { "sort/10000000", "sort/20000000" },
        { "read/seed=deadbeef", "read/seed=cafebabe" },
        { "a.py::test_sort[10]", "b.py::test_sort[20]" },
        { "parse-original.json", "parse-modified.json" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(Comparing) comparing = renamed(names[i][0], names[i][1], NULL);
        assert_verdict(comparing_row(comparing, names[i][1], NULL), "added");
    }
}

TEST(two_candidates_are_no_match)
{
    g_autoptr(Comparing) comparing = comparing_new();
    comparing_judge_files(comparing,
                          "{'name':'a.py::test_x','unit':'ms','value':1},{'name':'b.py::test_x','unit':'ms','value':9}",
                          "{'name':'c.py::test_x','unit':'ms','value':9}");
    assert_verdict(comparing_row(comparing, "c.py::test_x", NULL), "added");
}

TEST(a_rule_gives_the_former_name_or_the_part_that_matched)
{
    g_autoptr(Comparing) whole = renamed("quick sort", "new sorter", "quick sort");
    assert_verdict(comparing_row(whole, "new sorter", NULL), "regressed");
    g_autoptr(Comparing) part = renamed("old/64", "new/64", "old");
    assert_verdict(comparing_row(part, "new/64", NULL), "regressed");
}

TEST(numbered_namesakes_are_compared_only_when_they_are_as_many)
{
    static const char both[] = "{'name':'f','unit':'ms','value':1},{'name':'f #2','unit':'ms','value':100}";
    g_autoptr(Comparing) fewer = comparing_new();
    comparing_add_rounds(fewer, 9, both, "{'name':'f','unit':'ms','value':100}");
    comparing_judge(fewer);
    assert_int_not_equal(comparing_row(fewer, "f", NULL)->verdict, VERDICT_REGRESSED);
    assert_int_not_equal(fewer->report->headline, HEADLINE_NO_CHANGE);
    g_autoptr(Comparing) same = comparing_new();
    comparing_add_rounds(same, 9, both, "{'name':'f','unit':'ms','value':1},{'name':'f #2','unit':'ms','value':130}");
    comparing_judge(same);
    assert_verdict(comparing_row(same, "f #2", NULL), "regressed");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_benchmark_that_moved_or_holds_a_hash_is_the_same),
        cmocka_unit_test(a_changed_parameter_or_word_is_no_renaming),
        cmocka_unit_test(two_candidates_are_no_match),
        cmocka_unit_test(a_rule_gives_the_former_name_or_the_part_that_matched),
        cmocka_unit_test(numbered_namesakes_are_compared_only_when_they_are_as_many),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
