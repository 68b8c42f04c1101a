#include "report/compare/summarise.h"
#include "report/render/render.h"
#include "tests/support/markdown.h"
#include "tests/support/reports.h"

static char *comment_within(Report *report, size_t max_bytes)
{
    report_summarise(report);
    char *comment = render_markdown(report, max_bytes);
    assert_in_range(strlen(comment), 1, max_bytes);
    g_autofree char *fault = markdown_fault(comment, "https://example.com/runs/7");
    assert_string_equal(fault ? fault : "", "");
    return comment;
}

static char *comment_of(Report *report)
{
    return comment_within(report, COMMENT_MAX_BYTES);
}

/* The i-th of `count` rows changes by `step` times i + 1. */
static Report *big_report(unsigned count, unsigned group_size, double step)
{
    Report *report = sample_report();
    for (unsigned i = 0; i < count; i++) {
        g_autofree char *name = g_strdup_printf("g%u/case%u", i / group_size, i);
        sample_row(report, name, "ns", 1000, 1000 * (1 + step * (i + 1)));
    }
    return report;
}

TEST(ten_thousand_regressions_keep_the_counts_and_the_biggest)
{
    g_autoptr(Report) report = big_report(10000, 50, 0.03);
    sample_row(report, "one/gain", "ns", 1000, 900);
    sample_row(report, "one/gone", "ns", 1000, NAN);
    g_autofree char *comment = comment_of(report);
    assert_contains(comment, "10000 of 10001 benchmarks are slower, 1 is faster");
    assert_contains(comment, "Not compared: 1 removed.");
    assert_contains(comment, "`g199/case9999`");
    assert_contains(comment, "`one/gain`");
    assert_lacks(comment, "`g0/case0`");
    assert_contains(comment, "smaller changes, 201 groups");
    assert_contains(comment, "[the run](https://example.com/runs/7)");
    assert_in_range(strlen(comment), COMMENT_MAX_BYTES - 1000, COMMENT_MAX_BYTES);
}

TEST(thousands_of_quiet_groups_fold_into_one_line_behind_the_changed_one)
{
    g_autoptr(Report) report = big_report(3000, 2, 0);
    sample_row(report, "zip/slow", "ns", 1000, 1200);
    g_autofree char *comment = comment_of(report);
    const char *outer_fold = strstr(comment, "groups with no change found</summary>");
    require(outer_fold);
    assert_non_null(g_strstr_len(comment, outer_fold - comment, "section zip/slow"));
    assert_lacks(outer_fold, "```mermaid");
}

TEST(a_huge_group_leaves_room_for_the_others)
{
    g_autoptr(Report) report = big_report(5000, 5000, 1e-6);
    sample_row(report, "g0/slow", "ns", 1000, 1200);
    sample_row(report, "zip/quiet", "ns", 1000, 1000);
    sample_row_with_status(report, "zip/skipped", STATUS_SKIPPED, "no disk");
    g_autofree char *comment = comment_of(report);
    assert_contains(comment, "The 10 biggest changes of 5001");
    assert_contains(comment, "`zip/quiet`");
    assert_contains(comment, "no disk");
    assert_contains(comment, "`g0/case4999`");
    assert_lacks(comment, "`g0/case0`");
}

TEST(details_go_first_then_quiet_charts_then_quiet_tables_then_changes)
{
    static const char *const first_to_go[] = { "<summary>Details", "section g1/case3", "`g1/case3`",
                                               "section slow/a",   "`slow/a`",         "Geomean" };
    g_autoptr(Report) report = big_report(4, 2, 0);
    sample_row(report, "slow/a", "ns", 1000, 1200);
    size_t gone = 0;
    for (size_t limit = 9000; limit > 500; limit -= 50) {
        g_autofree char *comment = comment_within(report, limit);
        gone += gone < G_N_ELEMENTS(first_to_go) && !strstr(comment, first_to_go[gone]);
        for (size_t i = 0; i < G_N_ELEMENTS(first_to_go); i++)
            check_contains(comment, first_to_go[i], i >= gone, __FILE__, __LINE__);
        assert_contains(comment, "1 of 5 benchmarks is slower");
    }
    assert_int_equal(gone, G_N_ELEMENTS(first_to_go));
}

TEST(huge_strings_are_shortened_and_push_nothing_out)
{
    g_autofree char *filler = g_strnfill(1000000, '`');
    g_autofree char *huge = g_strconcat("start", filler, "end", NULL);
    g_autoptr(Report) report = sample_report();
    sample_row(report, huge, "ns", 1, 2);
    sample_row(report, "plain", "ns", 1, 3);
    SuiteDetails *suite = report->suites->pdata[0];
    set_text(&suite->head.error, huge);
    set_text(&suite->head.output, huge);
    texts_add(report->warnings, "%s", huge);
    g_autofree char *comment = comment_of(report);
    assert_contains(comment, "`plain`");
    assert_contains(comment, "```end");
    assert_lacks(comment, "Left out");
}

TEST(bytes_that_are_not_text_become_replacement_characters)
{
    g_autoptr(Report) report = sample_report();
    sample_row(report, "a\xff\xc3", "ns", 1, 2);
    g_autofree char *comment = comment_of(report);
    assert_contains(comment, "`a\ufffd\ufffd`");
}

TEST(a_flood_of_failures_and_warnings_leaves_room_for_changes)
{
    g_autoptr(Report) report = sample_report();
    for (int i = 0; i < 2000; i++) {
        g_autofree char *name = g_strdup_printf("suite%d", i);
        report_add_suite(report, name)->head.error = g_strdup_printf("it exited with status %d", i);
        sample_row_with_status(report, name, STATUS_FAILED, "it crashed");
        texts_add(report->warnings, "Warning %d.", i);
    }
    sample_row(report, "slow", "ns", 1, 2);
    g_autofree char *comment = comment_of(report);
    assert_contains(comment, "### ❌ 2000 suites failed; 2000 benchmarks newly fail; 1 of 2001 benchmarks is slower");
    assert_contains(comment, "it exited with status 0");
    assert_contains(comment, "it crashed");
    assert_contains(comment, "Warning 0.");
    assert_contains(comment, "`slow`");
    assert_contains(comment, "failures or warnings");
}

TEST(faster_and_slower_are_said_only_of_speed)
{
    static const struct {
        const char *unit;
        Better better;
        const char *expected;
    } cases[] = {
        { "ns", BETTER_LOWER, "**50.0% slower" },      { "ops/s", BETTER_HIGHER, "**50.0% faster" },
        { "B", BETTER_LOWER, "**50.0% larger" },       { "allocs", BETTER_LOWER, "**50.0% worse" },
        { "score", BETTER_HIGHER, "**50.0% better" },  { "ns", BETTER_HIGHER, "**50.0% better" },
        { "errors/s", BETTER_LOWER, "**50.0% worse" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Report) report = sample_report();
        Row *row = sample_row(report, "a", cases[i].unit, 100, 150);
        row->better = cases[i].better;
        row->verdict = row->better == BETTER_HIGHER ? VERDICT_IMPROVED : VERDICT_REGRESSED;
        g_autofree char *comment = comment_of(report);
        assert_contains(comment, cases[i].expected);
    }
}

TEST(a_run_that_measured_nothing_or_was_cancelled_does_not_look_green)
{
    g_autoptr(Report) report = sample_report();
    g_autofree char *empty = comment_of(report);
    assert_contains(empty, "### ⚠️ Nothing was measured");
    assert_lacks(empty, "Geomean");

    sample_row(report, "a", "ns", 100, 100);
    report->cancelled = true;
    g_autofree char *cancelled = comment_of(report);
    assert_contains(cancelled, "### ⚠️ Cancelled; no change found in 1 benchmark");
}

TEST(files_are_called_weaker_evidence_and_show_their_noise)
{
    g_autoptr(Report) report = sample_report();
    sample_row(report, "a", "ns", 100, 100)->evidence = EVIDENCE_SAMPLES;
    g_autofree char *comment = comment_of(report);
    assert_contains(comment, "weaker evidence than paired runs of both sides");
    assert_contains(comment, "100.0 ns ±1.2%");
}

TEST(a_lopsided_interval_is_given_by_its_ends)
{
    g_autoptr(Report) report = sample_report();
    Row *row = sample_row(report, "a", "ns", 100, 200);
    row->low = 0.4;
    row->high = 1.9;
    g_autofree char *comment = comment_of(report);
    assert_contains(comment, "**2.00× slower** (1.40× to 2.90×)");

    row->change = 0.03;
    row->low = 0.02;
    row->high = 0.07;
    g_autofree char *near_zero = comment_of(report);
    assert_contains(near_zero, "(2.0% to 7.0%)");
}

TEST(a_sweep_that_changed_all_over_blames_no_parameter)
{
    g_autoptr(Report) report = sample_report();
    for (int i = 0; i < 16; i++) {
        g_autofree char *settings = g_strdup_printf("size=%d/threads=%d", i / 4, i % 4);
        sample_sweep_row(report, "sort", settings, 100, 110 + i % 3);
    }
    g_autofree char *comment = comment_of(report);
    assert_lacks(comment, "by parameter");
    assert_contains(comment, "| threads | 0 | 4 |");
}

TEST(regressions_that_share_settings_are_pointed_out)
{
    g_autoptr(Report) report = sample_report();
    for (int i = 0; i < 64; i++) {
        g_autofree char *settings = g_strdup_printf("a=%d/b=%d/c=%d", i / 16, i / 4 % 4, i % 4);
        sample_sweep_row(report, "sort", settings, 100, i / 4 == 6 ? 103 : 100);
    }
    g_autofree char *comment = comment_of(report);
    assert_contains(comment, "slower at `a=1` `b=2` (4 of the 4 regressions)");
}

TEST(names_stay_whole_when_parameters_do_not_tell_rows_apart)
{
    g_autoptr(Report) report = sample_report();
    set_text(&sample_sweep_row(report, "sort", "size=1", 100, 100)->name, "sort/warm/1");
    set_text(&sample_sweep_row(report, "sort", "size=1", 100, 100)->name, "sort/cold/1");
    g_autofree char *comment = comment_of(report);
    assert_contains(comment, "`sort/cold/1`");
}

TEST(the_change_comes_first_when_a_long_name_would_push_it_off_the_page)
{
    g_autofree char *name = g_strnfill(90, 'x');
    g_autoptr(Report) report = sample_report();
    sample_row(report, name, "ns", 100, 150);
    g_autofree char *comment = comment_of(report);
    assert_contains(comment, "| | Change | Benchmark | Base | This PR |\n");
    assert_contains(comment, "100.0\u00a0ns");
}

TEST(a_run_address_that_is_not_plain_is_not_linked)
{
    g_autoptr(Report) report = sample_report();
    set_text(&report->context.run_url, "https://example.com/) @someone");
    g_autofree char *comment = comment_of(report);
    assert_lacks(comment, "run log");
}

TEST(a_terminal_table_is_aligned_by_display_width_and_fits)
{
    g_autoptr(Report) report = sample_report();
    sample_row(report, "a/日本語", "ns", 300, 300);
    sample_row(report, "a/cafe\u0301s!", "ns", 300, 300);
    sample_row(report, "a/a name that is much too long for a narrow terminal", "ns", 300, 300);
    report_summarise(report);
    g_autofree char *text = render_terminal(report, false, 56);
    assert_contains(text, "a/a name that …arrow terminal  300 ns  300 ns  0.0% ±0.8\n"
                          "a/cafe\u0301s!                       300 ns  300 ns  0.0% ±0.8\n"
                          "a/日本語                       300 ns  300 ns  0.0% ±0.8\n");
    assert_true(g_str_has_suffix(text, "\nNo change found in 3 benchmarks\n"));
}

TEST(groups_of_one_benchmark_share_a_fold_and_a_chart)
{
    g_autoptr(Report) report = big_report(3, 1, 0);
    sample_row(report, "zip/slow", "ns", 1000, 1200);
    g_autofree char *comment = comment_of(report);
    assert_contains(comment, "<summary>🔴 4 benchmarks that are each a group of their own, 1 slower</summary>");
    assert_lacks(strstr(comment, "```mermaid") + 1, "```mermaid");
}

TEST(the_unfolded_part_says_each_change_once_and_no_change_has_a_sign)
{
    g_autoptr(Report) report = sample_report();
    sample_row(report, "a/slow", "ns", 1000, 1200);
    sample_row(report, "a/time", "ns", 1000, 990);
    sample_row(report, "a/rate", "ops/s", 1000, 990);
    g_autofree char *comment = comment_of(report);
    assert_contains(comment, "| 1.0% faster ±0.8 | 101.0% | `+` |");
    assert_contains(comment, "| 1.0% slower ±0.8 | 99.0% | `-` |");
    assert_contains(comment, "| Relative perf | Gain or loss |");
    *strstr(comment, "<details>") = '\0';
    assert_contains(comment, "| **20.0% slower** ±1.0 |\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_thousand_regressions_keep_the_counts_and_the_biggest),
        cmocka_unit_test(thousands_of_quiet_groups_fold_into_one_line_behind_the_changed_one),
        cmocka_unit_test(a_huge_group_leaves_room_for_the_others),
        cmocka_unit_test(details_go_first_then_quiet_charts_then_quiet_tables_then_changes),
        cmocka_unit_test(huge_strings_are_shortened_and_push_nothing_out),
        cmocka_unit_test(bytes_that_are_not_text_become_replacement_characters),
        cmocka_unit_test(a_flood_of_failures_and_warnings_leaves_room_for_changes),
        cmocka_unit_test(faster_and_slower_are_said_only_of_speed),
        cmocka_unit_test(a_run_that_measured_nothing_or_was_cancelled_does_not_look_green),
        cmocka_unit_test(files_are_called_weaker_evidence_and_show_their_noise),
        cmocka_unit_test(a_lopsided_interval_is_given_by_its_ends),
        cmocka_unit_test(a_sweep_that_changed_all_over_blames_no_parameter),
        cmocka_unit_test(regressions_that_share_settings_are_pointed_out),
        cmocka_unit_test(names_stay_whole_when_parameters_do_not_tell_rows_apart),
        cmocka_unit_test(the_change_comes_first_when_a_long_name_would_push_it_off_the_page),
        cmocka_unit_test(a_run_address_that_is_not_plain_is_not_linked),
        cmocka_unit_test(a_terminal_table_is_aligned_by_display_width_and_fits),
        cmocka_unit_test(groups_of_one_benchmark_share_a_fold_and_a_chart),
        cmocka_unit_test(the_unfolded_part_says_each_change_once_and_no_change_has_a_sign),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
