/* The passes for means and for memory, on a harness that prints as Go does. */
#include "tests/support/project.h"

/* Short samples take 500 ns on both sides. A long one takes what the file `mean` says. */
static Sandbox *project_with(const char *length)
{
    g_autofree char *config =
        g_strdup_printf("rounds: 9\nexplain: never\nsuites:\n- name: s\n  format: go\n  run: sh bench %s\n", length);
    Sandbox *sandbox = project_new(config);
    sandbox_write(sandbox, "mean", "510");
    sandbox_write(sandbox, "bench",
                  "test $1 = short || { echo \"BenchmarkA-2 100000 $(cat mean).0 ns/op\"; exit; }\n"
                  "for sample in 1 2 3 4 5; do echo 'BenchmarkA 800 500.0 ns/op'; done\n");
    sandbox_commit(sandbox, "bench");
    sandbox_sh(sandbox, "git branch -f main");
    return sandbox;
}

TEST(a_cost_that_only_long_launches_have_is_a_regression)
{
    g_autoptr(Sandbox) sandbox = project_with("${BENCHBOT_LENGTH:-short}");
    sandbox_sh(sandbox, "benchbot run --base HEAD --markdown -");
    assert_contains(sandbox->out, "### ✅");
    sandbox_write(sandbox, "mean", "1020");
    g_autoptr(cJSON) report = project_run(sandbox, 1, "--fail-on regression");
    const cJSON *row = report_benchmark(report, "BenchmarkA");
    assert_near(json_number(row, "change"), 1, 1e-6);
    assert_string_equal(json_string(row, "mean"), "shown");
}

TEST(a_stored_run_has_the_mean_to_compare_with)
{
    g_autoptr(Sandbox) sandbox = project_with("${BENCHBOT_LENGTH:-short}");
    sandbox_sh(sandbox, "benchbot run --save main --store ../store");
    sandbox_write(sandbox, "mean", "1020");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--baseline main --store ../store");
    assert_verdict(report, "regressed");
}

TEST(launches_that_cannot_be_lengthened_get_no_tick_and_a_way_to_earn_it)
{
    g_autoptr(Sandbox) sandbox = project_with("short");
    sandbox_sh(sandbox, "benchbot run --base HEAD --markdown -");
    assert_contains(sandbox->out, "### ⚠️");
    assert_contains(sandbox->out, "BENCHBOT_LENGTH");
}

TEST(the_benchmark_that_takes_more_memory_is_named)
{
    g_autoptr(Sandbox) sandbox = project_new("rounds: 8\nsuites: [{name: s, run: sh bench, format: go}]\n");
    sandbox_write(sandbox, "bytes", "1");
    sandbox_write(sandbox, "bench",
                  "for name in BenchmarkA BenchmarkB BenchmarkC; do\n"
                  "    echo $name | grep -Eq -e \"$BENCHBOT_FILTER\" || continue\n"
                  "    test $name != BenchmarkB || dd if=/dev/zero of=/dev/null count=1 bs=$(cat bytes) 2>/dev/null\n"
                  "    echo \"$name 1000 500.0 ns/op\"\n"
                  "done\n");
    sandbox_commit(sandbox, "bench");
    sandbox_sh(sandbox, "git branch -f main; echo 30M >bytes; benchbot run --markdown -");
    assert_contains(sandbox->out, "### ⚠️ `BenchmarkB` is worse in `process_memory`");
}

TEST(a_small_program_has_a_peak_of_its_own)
{
    g_autoptr(Sandbox) sandbox = project_new(
        "rounds: 2\nsuites: [{name: s, run: 'grep VmHWM /proc/$PPID/status >$ROOT/ours', format: command}]\n");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--base HEAD");
    g_autofree char *ours = sandbox_read(sandbox, "../ours");
    const cJSON *peak = cJSON_GetArrayItem(json_member(report, "benchmarks"), 2);
    assert_string_equal(json_string(peak, "metric"), "peak_memory");
    assert_true(side_value(peak, "head") < 0.8 * 1024 * g_ascii_strtod(ours + strlen("VmHWM:"), NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cost_that_only_long_launches_have_is_a_regression),
        cmocka_unit_test(a_stored_run_has_the_mean_to_compare_with),
        cmocka_unit_test(launches_that_cannot_be_lengthened_get_no_tick_and_a_way_to_earn_it),
        cmocka_unit_test(the_benchmark_that_takes_more_memory_is_named),
        cmocka_unit_test(a_small_program_has_a_peak_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
