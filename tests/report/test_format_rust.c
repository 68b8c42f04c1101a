/* Divan's and Gungraun's cases that a fixture cannot show. */
#include "tests/support/reading.h"

#define HEADING "fastest │ slowest │ median │ mean │ samples │ iters\n"
#define CELLS(median) "1 ns │ 9 ms │ " median " │ 3 ns │ 100 │ 200\n"
#define NO_CELLS "     │      │      │      │     │\n"

TEST(divan_names_are_the_same_under_the_format_cargo)
{
    static const char text[] = "t     " HEADING "╰─ a  " CELLS("2 µs");
    assert_reads(text, NULL, "t::a = 2000 ns\n");
    assert_reads(text, &(ReadSettings){ .format = "divan" }, "t::a = 2000 ns\n");
    assert_reads(text, &(ReadSettings){ .format = "cargo" }, "t::a = 2000 ns\n");
}

TEST(a_divan_selector_is_the_path_that_its_filter_matches)
{
    g_autoptr(ResultSet) results = reading_results("t             " HEADING "╰─ a          " NO_CELLS
                                                   "   ╰─ 8       " NO_CELLS "      ╰─ t=4  " CELLS("13 ns"),
                                                   NULL);
    const Result *result = results->results->pdata[0];
    assert_string_equal(result->name, "t::a/8/t=4");
    assert_string_equal(result->family, "t::a");
    assert_string_equal(result->selector, "t::a::8");
    assert_string_equal(params_get(result->params, "t"), "4");
    assert_true(G_APPROX_VALUE(result->step, 0.01, 1e-9));
}

TEST(a_divan_row_without_samples_is_not_a_time_of_zero)
{
    assert_reads("t     " HEADING "╰─ a  0 ns │ 0 ns │ 0 ns │ 0 ns │ 0 │ 0\n", NULL,
                 "t::a: skipped (it took no samples)\n");
}

TEST(a_divan_m_is_a_minute)
{
    assert_reads("t     " HEADING "╰─ a  " CELLS("1.5 m"), NULL, "t::a = 9e+10 ns\n");
}

TEST(divan_names_may_look_like_its_own_drawing)
{
    assert_reads("t          " HEADING
                 "├─ a │ b   " CELLS("2 ns") "├─ 5 ns    " CELLS("3 ns") "╰─ ├─ c    " CELLS("4 ns"),
                 NULL, "t::a │ b = 2 ns\nt::5 ns = 3 ns\nt::├─ c = 4 ns\n");
}

TEST(a_divan_name_may_end_in_any_letter)
{
    assert_reads("voilà     " HEADING "╰─ déjà   " NO_CELLS "   ╰─ là  " CELLS("2 ns"), NULL,
                 "voilà::déjà::là = 2 ns\n");
}

TEST(divan_types_of_one_name_are_not_pooled)
{
    assert_reading_has("t     " HEADING "├─ A  " CELLS("2 ns") "╰─ A  " CELLS("8 ns"), NULL,
                       "t::A = 2 ns\nt::A #2 = 8 ns\nwarning: ");
}

TEST(a_divan_panic_is_a_failure_without_standard_error_too)
{
    assert_reads("t     " HEADING "╰─ a  u     " HEADING "╰─ b  " CELLS("2 ns"), NULL,
                 "t::a: failed (it ended without a result)\nu::b = 2 ns\n");
    assert_reading_has("t     " HEADING "╰─ a  ", NULL, "the output is cut off before the result of 'a'");
}

TEST(a_divan_tree_that_ends_early_is_a_warning)
{
    assert_reads("t     " HEADING "├─ a  " CELLS("2 ns"), NULL,
                 "t::a = 2 ns\nwarning: the table of 't' ends early, so benchmarks may be missing\n");
}

TEST(another_tree_after_a_divan_table_is_not_read)
{
    assert_reads("t     " HEADING "╰─ a  " CELLS("2 ns") "\npackages\n├─ left-pad\n", NULL, "t::a = 2 ns\n");
}

#define COUNT(instructions) "  Instructions:   " instructions "|N/A   (*********)\n"

TEST(gungraun_names_are_the_same_in_json_and_under_the_format_cargo)
{
    static const char expected[] = "t::g::a::small = 5 instructions\n";
    assert_reads("t::g::a small:10\n" COUNT("5"), &(ReadSettings){ .format = "cargo" }, expected);
    assert_reads(
        "{\"benchmark_exe\": \"t\", \"module_path\": \"t::g::a\", \"id\": \"small\", \"profiles\": [{\"tool\": "
        "\"Callgrind\", \"data\": {\"total\": {\"metrics\": {\"Ir\": {\"values\": {\"new\": 5}}}}}}]}",
        NULL, expected);
}

TEST(gungraun_benchmarks_that_share_an_id_are_not_pooled)
{
    assert_reading_has("t::a id:1\n" COUNT("5") "t::a id:2\n" COUNT("9"), NULL,
                       "t::a::id = 5 instructions\nt::a::id #2 = 9 instructions\n");
}

TEST(what_a_gungraun_benchmark_prints_is_not_its_name_or_figure)
{
    assert_reads("t::a\n" COUNT("5") "t::b\nshop::cart is empty\n  items: 3\n- end of stdout\n" COUNT("9"), NULL,
                 "t::a = 5 instructions\nt::b = 9 instructions\n");
}

TEST(the_layouts_before_gungraun_had_a_bar_are_read)
{
    assert_reads("t::a id:1\n  Instructions:  5 (No Change)\n  Estimated Cycles:  8\n", NULL,
                 "t::a::id = 5 instructions\nt::a::id [estimated_cycles] = 8\n");
    assert_reads("a\n  Instructions:  5 (+1.5%)\n\nb\n  Instructions:  6\n", NULL,
                 "a = 5 instructions\nb = 6 instructions\n");
}

TEST(a_gungraun_figure_of_only_the_old_run_is_a_skip)
{
    assert_reads("t::a\n  Instructions:   N/A|7   (*********)\n", NULL,
                 "t::a: skipped (none of its tools gave a figure)\n");
}

TEST(gungraun_figures_without_their_name_or_total_are_refused)
{
    assert_reading_has("t::z\n" COUNT("1") "t::a\n" COUNT("5") COUNT("9"), NULL, "line 5: these figures have no name");
    assert_reading_has("t::z\n" COUNT("1") "t::a\n  ## pid: 1 thread: 1 part: 1  |N/A\n" COUNT("5"), NULL,
                       "cut off before the result of 't::a'");
}

TEST(no_format_drops_a_target_of_a_mixed_run)
{
    static const char *const formats[] = { NULL, "cargo", "divan", "gungraun" };
    static const char own[] = "t     " HEADING "╰─ a  " CELLS("2 ns") "u::b\n" COUNT("5");
    static const char criterion[] = "c   time:   [3.0 ns 3.0 ns 3.0 ns]\n";
    g_autofree char *all = g_strconcat(criterion, own, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        assert_reads(own, &(ReadSettings){ .format = formats[i] }, "t::a = 2 ns\nu::b = 5 instructions\n");
        assert_reads(all, &(ReadSettings){ .format = formats[i] }, "c = 3 ns\nt::a = 2 ns\nu::b = 5 instructions\n");
    }
    g_autoptr(ResultSet) results = reading_results(all, NULL);
    assert_string_equal(results->harness, "cargo");
}

#define RUNNING(hash) "     Running benches/t.rs (target/release/deps/t-" hash "123456789abcdef)\n"

TEST(targets_of_one_name_in_two_packages_are_not_pooled)
{
    assert_reading_has(RUNNING("0") "t     " HEADING "╰─ a  " CELLS("2 ns") RUNNING("1") "t     " HEADING
                                                                                         "╰─ a  " CELLS("8 ns"),
                       NULL, "t::a = 2 ns\nt::a #2 = 8 ns\n");
    assert_reading_has(RUNNING("0") "t::a\n" COUNT("2") RUNNING("1") "t::a\n" COUNT("8"), NULL,
                       "t::a = 2 instructions\nt::a #2 = 8 instructions\n");
}

TEST(rows_whose_heading_is_lost_are_a_warning)
{
    assert_reading_has("╰─ z  " CELLS("9 ns") "t     " HEADING "╰─ a  " CELLS("2 ns"), NULL,
                       "warning: what looks like a result");
    assert_reading_has("garbled\n" COUNT("9") "t::a\n" COUNT("2"), NULL, "a result of 'garbled' was not read");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(divan_names_are_the_same_under_the_format_cargo),
        cmocka_unit_test(a_divan_selector_is_the_path_that_its_filter_matches),
        cmocka_unit_test(a_divan_row_without_samples_is_not_a_time_of_zero),
        cmocka_unit_test(a_divan_m_is_a_minute),
        cmocka_unit_test(divan_names_may_look_like_its_own_drawing),
        cmocka_unit_test(a_divan_name_may_end_in_any_letter),
        cmocka_unit_test(divan_types_of_one_name_are_not_pooled),
        cmocka_unit_test(a_divan_panic_is_a_failure_without_standard_error_too),
        cmocka_unit_test(a_divan_tree_that_ends_early_is_a_warning),
        cmocka_unit_test(another_tree_after_a_divan_table_is_not_read),
        cmocka_unit_test(gungraun_names_are_the_same_in_json_and_under_the_format_cargo),
        cmocka_unit_test(gungraun_benchmarks_that_share_an_id_are_not_pooled),
        cmocka_unit_test(what_a_gungraun_benchmark_prints_is_not_its_name_or_figure),
        cmocka_unit_test(the_layouts_before_gungraun_had_a_bar_are_read),
        cmocka_unit_test(a_gungraun_figure_of_only_the_old_run_is_a_skip),
        cmocka_unit_test(gungraun_figures_without_their_name_or_total_are_refused),
        cmocka_unit_test(no_format_drops_a_target_of_a_mixed_run),
        cmocka_unit_test(targets_of_one_name_in_two_packages_are_not_pooled),
        cmocka_unit_test(rows_whose_heading_is_lost_are_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
