#include "charts/bars.h"
#include "charts/gantt.h"
#include "charts/label.h"
#include "tests/support/testing.h"

static char *chart_of(const char *name, const char *other_name, double ratio)
{
    GString *out = g_string_new(NULL);
    const GanttPair pairs[] = { { name, "base", "PR", ratio, GANTT_BAD }, { other_name, "base", "PR", 1, GANTT_GOOD } };
    gantt_append(out, "chart", pairs, G_N_ELEMENTS(pairs));
    return g_string_free(out, false);
}

TEST(what_mermaid_would_act_on_is_escaped)
{
    g_autofree char *chart = chart_of("a::b<c> 5% `#1;`\n", "ﬂ°°60¶ß", 1);
    assert_contains(chart, "section a#58;#58;b#60;c#62; 5#37; #96;#35;1#59;#96;\n");
    assert_contains(chart, "section °°60 ß\n");
}

TEST(sections_are_never_empty_or_alike)
{
    g_autofree char *alike = chart_of("a", "a", 1);
    assert_contains(alike, "section a (2)\n");
    g_autofree char *empty = chart_of("", " ", 1);
    assert_contains(empty, "section (1)\n");
    assert_contains(empty, "section (2)\n");
}

TEST(a_long_name_breaks_after_a_separator)
{
    g_autofree char *chart = chart_of("MicroBench_HostDeviceBandwidth_2D", "b", 1);
    assert_contains(chart, "section MicroBench_<br>HostDeviceBandwidth_2D\n");
}

TEST(every_bar_has_a_whole_length_that_mermaid_can_draw)
{
    static const struct {
        double ratio;
        const char *bar;
    } cases[] = {
        { 1.126, "PR :crit, 0, 113\n" },
        { 0, "PR :crit, 0, 1\n" },
        { -2, "PR :crit, 0, 1\n" },
        { NAN, "PR :crit, 0, 1\n" },
        { 1e13, "PR (bar cut) :crit, 0, 200\n" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *chart = chart_of("a", "b", cases[i].ratio);
        assert_contains(chart, cases[i].bar);
    }
}

TEST(text_bars_have_a_sign_for_each_percent)
{
    g_autoptr(GString) out = g_string_new(NULL);
    bars_append(out, 2.6, 5);
    bars_append(out, NAN, 5);
    bars_append(out, -INFINITY, 5);
    assert_string_equal(out->str, "+++-----");
}

TEST(a_label_loses_its_middle_by_display_width)
{
    g_autofree char *narrow = label_shorten("abcdefghij", 7);
    assert_string_equal(narrow, "abc…hij");
    g_autofree char *wide = label_shorten("日本語のベンチ", 7);
    assert_string_equal(wide, "日…ンチ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_mermaid_would_act_on_is_escaped),
        cmocka_unit_test(sections_are_never_empty_or_alike),
        cmocka_unit_test(a_long_name_breaks_after_a_separator),
        cmocka_unit_test(every_bar_has_a_whole_length_that_mermaid_can_draw),
        cmocka_unit_test(text_bars_have_a_sign_for_each_percent),
        cmocka_unit_test(a_label_loses_its_middle_by_display_width),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
