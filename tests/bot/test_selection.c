/* Spending launches where the verdict is open. */
#include <unistd.h>

#include "bot/log.h"
#include "tests/support/project.h"

/* A harness that prints as Go does. `run NAME ITERATIONS NS` logs the benchmark, and gives it 5 samples. */
#define HARNESS                                                                                                        \
    "run() {\n"                                                                                                        \
    "    echo \"Benchmark$1\" | grep -Eq -e \"$BENCHBOT_FILTER\" || return 0\n"                                        \
    "    echo \"$1\" >>$ROOT/ran\n"                                                                                    \
    "    for sample in 1 2 3 4 5; do echo \"Benchmark$1-4 $2 $3.000 ns/op\"; done\n"                                   \
    "}\n"                                                                                                              \
    "jumpy=$((1000 + $(cat $ROOT/ran 2>/dev/null | grep -c Jumpy) * 7 % 11 * 40))\n"

static Sandbox *project_with(const char *keys, const char *benchmarks)
{
    g_autofree char *config = g_strconcat("suites:\n- {name: s, run: sh bench, format: go, ", keys, "}\n", NULL);
    g_autofree char *script = g_strconcat(HARNESS, benchmarks, NULL);
    Sandbox *sandbox = project_new(config);
    sandbox_write(sandbox, "bench", script);
    sandbox_commit(sandbox, "bench");
    return sandbox;
}

static unsigned values_of(const cJSON *report, const char *name)
{
    const cJSON *value = NULL;
    unsigned count = 0;
    cJSON_ArrayForEach (value, json_member(json_member(report_benchmark(report, name), "head"), "values"))
        count += cJSON_IsNumber(value) != 0;
    return count;
}

TEST(a_decided_benchmark_is_no_longer_launched)
{
    g_autoptr(Sandbox) sandbox = project_with("rounds: 14", "run Steady 100000 500; run 'Jumpy(a+b)' 100000 $jumpy");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--base HEAD --seed 1");
    assert_int_equal(values_of(report, "BenchmarkSteady"), 8);
    assert_int_equal(values_of(report, "BenchmarkJumpy(a+b)"), 14);
    assert_verdict(report_benchmark(report, "BenchmarkSteady"), "unchanged");
    assert_null(json_string(report_benchmark(report, "BenchmarkSteady"), "note"));
    /* The warm-up and the filter's trial come on top of its rounds. */
    sandbox_sh(sandbox, "test $(grep -c Steady ../ran) = $((2 * (8 + 2)))");
}

TEST(a_suite_that_ignores_the_filter_gives_every_benchmark_every_round)
{
    g_autoptr(Sandbox) sandbox =
        project_with("rounds: 14", "BENCHBOT_FILTER=; run Steady 100 500; run Jumpy 100 $jumpy");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--base HEAD --seed 1");
    assert_int_equal(values_of(report, "BenchmarkSteady"), 14);
    sandbox_sh(sandbox, "test $(grep -c Steady ../ran) = $((2 * (14 + 1)))");
}

TEST(a_suite_that_misreads_the_filter_is_run_whole_and_loses_nothing)
{
    g_autoptr(Sandbox) sandbox =
        project_with("rounds: 9", "test -z \"$BENCHBOT_FILTER\" || exit 0; run A 100000 500; run B 100000 500");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--base HEAD");
    assert_verdict(report, "unchanged");
    assert_int_equal(values_of(report, "BenchmarkB"), 8);
    assert_contains(sandbox->out, "Later launches ran it whole");
}

TEST(a_filter_that_the_harness_does_not_understand_still_selects)
{
    g_autoptr(Sandbox) sandbox = project_with("rounds: 3", "run A 100 500; run B1 100 500");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--base HEAD --filter '(?i)b\\d$'");
    assert_int_equal(cJSON_GetArraySize(json_member(report, "benchmarks")), 1);
    assert_int_equal(values_of(report, "BenchmarkB1"), 3);
    sandbox_sh(sandbox, "test $(grep -c A ../ran) = 2");
}

TEST(together_shares_a_cpu_for_short_samples_and_sets_long_ones_apart)
{
    g_autoptr(Sandbox) sandbox = project_with(
        "rounds: 2, method: together, timeout: 30s",
        /* Selected launches of Short end only once the other side's has begun, and those of Long fail if it has. */
        "case $BENCHBOT_FILTER in\n"
        "*Short*) echo >>$ROOT/met; until [ $(($(wc -l <$ROOT/met) % 2)) = 0 ] && touch $ROOT/seen; do sleep 0.01; done; sleep 0.1;;\n"
        "*Long*) mkdir $ROOT/busy || exit 1; sleep 0.02; rmdir $ROOT/busy;;\n"
        "esac\n"
        "run Short 100 500; run Long 100 50000");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--base HEAD");
    assert_string_equal(json_string(report_suite(report, "s"), "method"), "together");
    assert_int_equal(values_of(report, "BenchmarkLong"), 2);
    assert_near(side_value(report_benchmark(report, "BenchmarkShort"), "head"), 500, 1e-9);
    assert_contains(sandbox->out, "1 benchmark had samples too long for sharing a CPU");
    sandbox_sh(sandbox, "test -e ../seen");
}

TEST(together_falls_back_for_short_samples_of_work_that_waits)
{
    g_autoptr(Sandbox) sandbox = project_with("rounds: 1, method: together", "sleep 0.5; run A 100 500");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--base HEAD");
    assert_string_equal(json_string(report_suite(report, "s"), "method"), "alternate");
    assert_contains(sandbox->out, "it mostly waits");
}

TEST(a_single_cold_iteration_is_warned_of)
{
    g_autoptr(Sandbox) sandbox = project_with("rounds: 2", "echo BenchmarkCold 1 900000 ns/op; run Warm 1 900000");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--base HEAD");
    assert_contains(sandbox->out, "single cold iteration of 1 benchmark of 's', such as 'BenchmarkCold'");
}

TEST(a_launch_that_overruns_is_announced_while_it_runs_and_starves_no_other_suite)
{
    g_autoptr(Sandbox) sandbox = project_new(
        "budget: 1s\nrounds: 2\nsuites:\n- {name: slow, format: command, timeout: 30s, run: 'until grep -q overrun $ROOT/log; do sleep 0.05; done; sleep 0.4'}\n"
        "- {name: quick, run: sh bench}\n");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "2>$ROOT/log");
    assert_int_equal(json_number(report_suite(report, "slow"), "rounds"), 1);
    assert_true(json_number(report_suite(report, "quick"), "rounds") >= 1);
}

TEST(a_silent_log_repeats_what_is_going_on)
{
    int ends[2], saved = dup(STDERR_FILENO);
    require(pipe(ends) == 0 && dup2(ends[1], STDERR_FILENO) >= 0);
    log_keep_alive(0.01);
    log_status("round 3");
    char line[80] = "";
    ssize_t length = read(ends[0], line, sizeof line - 1);
    dup2(saved, STDERR_FILENO);
    assert_true(length > 0);
    assert_contains(line, "round 3 (");
}

TEST(a_result_that_only_a_selecting_launch_garbles_still_costs_the_tick)
{
    g_autoptr(Sandbox) sandbox =
        project_with("rounds: 14", "run Steady 100 500; run Jumpy 100 $jumpy\n"
                                   "test -z \"$BENCHBOT_FILTER\" || echo 'log: BenchmarkOther 100 5 ns/op'");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--base HEAD --seed 1");
    assert_int_equal(values_of(report, "BenchmarkSteady"), 8);
    assert_true(cJSON_IsTrue(json_member(report, "partly_read")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_decided_benchmark_is_no_longer_launched),
        cmocka_unit_test(a_suite_that_ignores_the_filter_gives_every_benchmark_every_round),
        cmocka_unit_test(a_suite_that_misreads_the_filter_is_run_whole_and_loses_nothing),
        cmocka_unit_test(a_filter_that_the_harness_does_not_understand_still_selects),
        cmocka_unit_test(together_shares_a_cpu_for_short_samples_and_sets_long_ones_apart),
        cmocka_unit_test(together_falls_back_for_short_samples_of_work_that_waits),
        cmocka_unit_test(a_single_cold_iteration_is_warned_of),
        cmocka_unit_test(a_launch_that_overruns_is_announced_while_it_runs_and_starves_no_other_suite),
        cmocka_unit_test(a_silent_log_repeats_what_is_going_on),
        cmocka_unit_test(a_result_that_only_a_selecting_launch_garbles_still_costs_the_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
