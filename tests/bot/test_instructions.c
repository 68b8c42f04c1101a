/* `method: instructions`. */
#include "tests/support/project.h"

static Sandbox *counted_project(const char *perf)
{
    Sandbox *sandbox = project_new(
        "threshold: 0.1%\nbuild: cc -O2 a.c\nsuites: [{name: a, run: ./a.out, format: command, method: instructions}]\n");
    sandbox_write(sandbox, "a.c", "int main(void) { for (volatile long i = 0; i < 2000000; i++) {} }\n");
    sandbox_commit(sandbox, "program");
    sandbox_add_tool(sandbox, "perf", perf);
    sandbox_sh(sandbox, "git branch -f main; sed -i s/2000000/2004000/ a.c");
    return sandbox;
}

TEST(without_counters_valgrind_sees_a_fifth_of_a_percent)
{
    g_autoptr(Sandbox) sandbox = counted_project("echo '<not supported>,,instructions:u' >$7\n");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "");
    const cJSON *row = report_benchmark(report, "a");
    assert_verdict(row, "regressed");
    assert_string_equal(json_string(row, "unit"), "instructions");
    assert_near(json_number(row, "change"), 0.0019, 0.0002);
    assert_in_range(json_number(report_suite(report, "a"), "rounds"), 2, 3);
}

TEST(hardware_counters_come_first_and_each_kind_of_core_counts)
{
    g_autoptr(Sandbox) sandbox = counted_project(
        "printf '# started\\n\\n%s,,cpu_core/instructions/u\\n5,,cpu_atom/instructions/u\\n' $(tr -cd 1-9 <a.c) >$7\n");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "");
    assert_near(side_value(report_benchmark(report, "a"), "base"), 2 + 5, 0);
    assert_near(side_value(report_benchmark(report, "a"), "head"), 24 + 5, 0);
    assert_int_equal(json_number(report_suite(report, "a"), "rounds"), 2);
    sandbox_sh(sandbox, "benchbot calibrate --rounds 2");
    assert_contains(sandbox->out, "method: instructions");
}

TEST(a_command_that_fails_is_not_counted_and_other_formats_are_refused)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_expect(sandbox, 2, "benchbot run --method instructions");
    assert_contains(sandbox->err, "needs 'format: command'");
    sandbox_expect(sandbox, 3, "benchbot run --method instructions -- 'exit 7'");
    assert_contains(sandbox->out, "exited with status 7");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_counters_valgrind_sees_a_fifth_of_a_percent),
        cmocka_unit_test(hardware_counters_come_first_and_each_kind_of_core_counts),
        cmocka_unit_test(a_command_that_fails_is_not_counted_and_other_formats_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
