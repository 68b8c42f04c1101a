/* Which failures on the baseline excuse which on the head, and what a printed figure's digits can show. */
#include "tests/support/project.h"

#define CONFIG "rounds: 12\nsuites:\n  - name: suite\n    run: sh bench\n"
#define GOOD(name) "echo 'Benchmark" name " 100 1000.5 ns/op'\n"
#define BAD(name) "echo '--- FAIL: Benchmark" name "'\n"

static Sandbox *project_with_scripts(const char *base, const char *head)
{
    Sandbox *sandbox = project_new(CONFIG);
    sandbox_write(sandbox, "bench", base);
    sandbox_commit(sandbox, "base");
    sandbox_sh(sandbox, "git branch -f main");
    sandbox_write(sandbox, "bench", head);
    return sandbox;
}

TEST(a_known_failure_does_not_excuse_the_benchmarks_lost_in_a_crash)
{
    g_autoptr(Sandbox) sandbox =
        project_with_scripts(GOOD("A") BAD("Old") GOOD("Z") "exit 1", GOOD("A") BAD("Old") "exit 2");
    g_autoptr(cJSON) report = project_run(sandbox, 3, "");
    const cJSON *lost = report_benchmark(report, "BenchmarkZ");
    assert_verdict(lost, "failed");
    assert_contains(side_text(lost, "head", "reason"), "before the suite exited with status 2");
}

TEST(a_known_failure_does_not_excuse_a_crash_at_the_end)
{
    g_autoptr(Sandbox) sandbox = project_with_scripts(GOOD("A") BAD("Old") "exit 1", GOOD("A") BAD("Old") "exit 139");
    g_autoptr(cJSON) report = project_run(sandbox, 3, "");
    assert_contains(side_text(report_suite(report, "suite"), "head", "error"), "status 139");
}

TEST(a_known_failure_alone_fails_nothing)
{
    static const char script[] = GOOD("A") BAD("Old") "exit 1";
    g_autoptr(Sandbox) sandbox = project_with_scripts(script, script);
    g_autoptr(cJSON) report = project_run(sandbox, 0, "");
    assert_verdict(report, "unchanged");
}

#define FAILS_WHEN(condition)                                                                                          \
    GOOD("A")                                                                                                          \
    "echo >>count; n=$(wc -l <count)\nif [ $((" condition ")) = 1 ]; then\n" BAD("B") "else\n" GOOD("B") "fi\n"

TEST(a_rare_failure_does_not_excuse_a_frequent_one)
{
    g_autoptr(Sandbox) sandbox = project_with_scripts(FAILS_WHEN("n == 3"), FAILS_WHEN("n % 4 != 0"));
    g_autoptr(cJSON) report = project_run(sandbox, 3, "");
    assert_true(
        g_regex_match_simple("^it failed in \\d of \\d+ launches of the head, and in 1 of \\d+ of the baseline$",
                             json_string(report_benchmark(report, "BenchmarkB"), "note"), 0, 0));
}

TEST(failures_that_are_as_rare_on_both_sides_are_not_new)
{
    g_autoptr(Sandbox) sandbox = project_with_scripts(FAILS_WHEN("n == 3"), FAILS_WHEN("n == 5"));
    g_autoptr(cJSON) report = project_run(sandbox, 0, "");
    assert_near(json_number(json_member(report_benchmark(report, "BenchmarkB"), "head"), "failures"), 1, 0);
}

TEST(a_benchmark_that_comes_late_gets_its_own_rounds)
{
    static const char late[] = GOOD("A") "echo >>count; [ $(wc -l <count) -lt 7 ] || " GOOD("B");
    g_autoptr(Sandbox) sandbox = project_with_scripts(late, late);
    g_autoptr(cJSON) report = project_run(sandbox, 0, "");
    assert_near(json_number(report_suite(report, "suite"), "rounds"), 12, 0);
}

TEST(one_step_of_the_last_digit_is_no_finding)
{
    static const char *const cases[][3] = {
        { "2", "3", "inconclusive" },    { "2", "2", "inconclusive" },    { "2", "9", "regressed" },
        { "2.00", "3.00", "regressed" }, { "2000", "2001", "unchanged" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *base = g_strdup_printf("echo 'test a ... bench: %s ns/iter (+/- 0)'", cases[i][0]);
        g_autofree char *head = g_strdup_printf("echo 'test a ... bench: %s ns/iter (+/- 0)'", cases[i][1]);
        g_autoptr(Sandbox) sandbox = project_with_scripts(base, head);
        g_autoptr(cJSON) report = project_run(sandbox, 0, "");
        assert_verdict(report_benchmark(report, "a"), cases[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_known_failure_does_not_excuse_the_benchmarks_lost_in_a_crash),
        cmocka_unit_test(a_known_failure_does_not_excuse_a_crash_at_the_end),
        cmocka_unit_test(a_known_failure_alone_fails_nothing),
        cmocka_unit_test(a_rare_failure_does_not_excuse_a_frequent_one),
        cmocka_unit_test(failures_that_are_as_rare_on_both_sides_are_not_new),
        cmocka_unit_test(a_benchmark_that_comes_late_gets_its_own_rounds),
        cmocka_unit_test(one_step_of_the_last_digit_is_no_finding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
