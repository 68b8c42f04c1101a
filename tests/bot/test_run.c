#include "tests/support/project.h"

#define SECOND_SUITE "  - name: other\n    run: "

TEST(a_regression_is_found_and_fails_only_when_asked_to)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_write(sandbox, "cost", "150");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--dry-run --markdown ../comment.md");
    assert_verdict(report, "regressed");
    assert_near(json_number(report_benchmark(report, "work"), "change"), 0.5, 1e-12);
    g_autofree char *comment = sandbox_read(sandbox, "../comment.md");
    assert_contains(comment, "1 benchmark is slower");
    assert_lacks(comment, "weaker");
    sandbox_expect(sandbox, 1, "benchbot run --fail-on regression");
    assert_contains(sandbox->out, "1 benchmark is slower");
    assert_lacks(sandbox->out, "\033");
    assert_lacks(sandbox->err, "\r");
}

TEST(a_mistake_in_the_configuration_stops_the_run_before_the_build)
{
    g_autoptr(Sandbox) sandbox = project_new("build: touch $ROOT/built\n" PROJECT_CONFIG "    timeuot: 1m\n");
    sandbox_expect(sandbox, 2, "benchbot run");
    assert_contains(sandbox->err, "benchbot.yml:6:5: unknown key 'timeuot'; did you mean 'timeout'?");
    sandbox_sh(sandbox, "test ! -e ../built");
}

TEST(a_configuration_saved_on_windows_is_the_same)
{
    g_autoptr(Sandbox) sandbox =
        project_new("\xef\xbb\xbfrounds: 2\r\nsuites:\r\n  - name: s\r\n    run: |\r\n      sh bench\r\n");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--head HEAD");
    assert_near(json_number(report_suite(report, "s"), "rounds"), 2, 0);
}

static char *launch_order(Sandbox *sandbox, int seed)
{
    sandbox_sh(sandbox, "rm -f ../order; benchbot run --rounds 8 --seed %d -- 'basename $PWD | head -c1 >>$ROOT/order'",
               seed);
    return sandbox_read(sandbox, "../order");
}

TEST(the_sides_run_in_pairs_in_an_order_that_the_seed_fixes)
{
    g_autoptr(Sandbox) sandbox = project_new("");
    g_autofree char *order = launch_order(sandbox, 1);
    g_autofree char *again = launch_order(sandbox, 1);
    g_autofree char *other = launch_order(sandbox, 2);
    assert_true(g_regex_match_simple("^(bh|hb){9}$", order, 0, 0));
    assert_false(g_regex_match_simple("^((bh)+|(hb)+)$", order, 0, 0));
    assert_string_equal(order, again);
    assert_string_not_equal(order, other);
}

TEST(the_warm_up_is_not_counted)
{
    g_autoptr(Sandbox) sandbox =
        project_new("rounds: 1\nbuild: echo 999 >cost\nsuites: [{name: s, run: sh bench; echo 5 >cost}]");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "");
    assert_near(side_value(report_benchmark(report, "work"), "head"), 5e6, 0);
}

TEST(a_spent_budget_still_gives_every_suite_one_round)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG SECOND_SUITE "sh bench\n");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--budget 1ns");
    assert_near(json_number(report_suite(report, "other"), "rounds"), 1, 0);
    assert_string_equal(json_string(report_suite(report, "other"), "stop_reason"), "budget");
    sandbox_sh(sandbox, "benchbot run --budget 1ns --markdown -");
    assert_contains(sandbox->out, "⚠️ Too little data to judge 2 benchmarks");
    assert_contains(sandbox->out, "raise `budget`");
}

TEST(a_settled_suite_stops_early)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--rounds 60");
    assert_string_equal(json_string(report_suite(report, "suite"), "stop_reason"), "settled");
    assert_verdict(report, "unchanged");
}

TEST(a_failed_suite_shows_its_last_lines_and_the_others_still_run)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG SECOND_SUITE "seq 1000 1100 >&2; exit 7\n");
    g_autoptr(cJSON) report = project_run(sandbox, 3, "");
    assert_verdict(report, "failed");
    const cJSON *suite = report_suite(report, "other");
    assert_string_equal(side_text(suite, "head", "error"), "the suite exited with status 7");
    assert_contains(side_text(suite, "head", "output"), "1099\n1100");
    assert_lacks(side_text(suite, "head", "output"), "1000");
    assert_near(side_value(report_benchmark(report, "work"), "head"), 100e6, 0);
    sandbox_sh(sandbox, "benchbot run --fail-on never");
}

TEST(a_build_fails_at_its_first_failing_line)
{
    g_autoptr(Sandbox) sandbox = project_new("build: |\n  echo no compiler; false\n  true\n" PROJECT_CONFIG);
    g_autoptr(cJSON) report = project_run(sandbox, 3, "--fail-on never");
    assert_string_equal(side_text(report_suite(report, "suite"), "head", "error"), "the build exited with status 1");
    assert_string_equal(side_text(report_suite(report, "suite"), "head", "output"), "no compiler");
}

TEST(a_suite_that_only_the_head_can_build_or_run_is_added)
{
    const char *configs[] = { PROJECT_CONFIG "    build: cat new\n",
                              "suites: [{name: suite, run: cat new && sh bench}]" };
    for (size_t i = 0; i < G_N_ELEMENTS(configs); i++) {
        g_autoptr(Sandbox) sandbox = project_new(configs[i]);
        sandbox_write(sandbox, "new", "");
        g_autoptr(cJSON) report = project_run(sandbox, 0, "");
        assert_verdict(report, "uncompared");
        assert_verdict(report_benchmark(report, "work"), "added");
        assert_contains(side_text(report_suite(report, "suite"), "base", "output"), "new: No such file");
    }
}

TEST(one_failed_benchmark_does_not_lose_the_rest_of_its_suite)
{
    g_autoptr(Sandbox) sandbox = project_new("rounds: 2\nsuites: [{name: s, run: cat r.json; exit 1}]");
    sandbox_write(sandbox, "r.json", "[{\"name\": \"a\", \"value\": 1}, {\"name\": \"b\", \"status\": \"failed\"}]");
    sandbox_commit(sandbox, "results");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--base HEAD");
    assert_near(side_value(report_benchmark(report, "a"), "base"), 1, 0);
    assert_verdict(report_benchmark(report, "b"), "failed");
}

TEST(output_files_are_read_from_the_suites_folder)
{
    g_autoptr(Sandbox) sandbox = project_new("rounds: 1\nsuites:\n- name: s\n  dir: d\n  output: '*.json'\n"
                                             "  run: cd ..; sh bench >d/1.json; sed s/work/more/ d/1.json >d/2.json\n");
    sandbox_write(sandbox, "d/keep", "");
    sandbox_sh(sandbox, "mkdir '../t[m]p'; TMPDIR=\"$ROOT/t[m]p\" benchbot run --json -");
    g_autoptr(cJSON) report = sandbox_json(sandbox);
    assert_near(side_value(report_benchmark(report, "more"), "head"), 100e6, 0);
    assert_contains(side_text(report_suite(report, "s"), "base", "error"), "the folder 'd' does not exist");
}

TEST(a_stale_output_file_is_never_read_as_new)
{
    g_autoptr(Sandbox) sandbox =
        project_new("suites:\n- name: s\n  output: r.json\n  run: test -e ran || sh bench >r.json; touch ran\n");
    g_autoptr(cJSON) report = project_run(sandbox, 3, "");
    assert_contains(side_text(report_suite(report, "s"), "head", "error"), "did not write 'r.json'");
}

TEST(a_run_that_measured_nothing_is_never_green)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG SECOND_SUITE "echo hello\n");
    sandbox_expect(sandbox, 3, "benchbot run --suite other --fail-on never --markdown -");
    assert_lacks(sandbox->out, "No change found");
    sandbox_expect(sandbox, 3, "benchbot run --suite suite --filter nothing --fail-on never --markdown -");
    assert_lacks(sandbox->out, "No change found");
    assert_contains(sandbox->err, "nothing was measured");
}

TEST(a_shard_with_no_suite_is_no_failure)
{
    g_autoptr(Sandbox) sandbox = project_new("build: exit 1\n" PROJECT_CONFIG);
    sandbox_sh(sandbox, "benchbot run --shard 2/2");
    sandbox_expect(sandbox, 2, "benchbot run --shard 3/2");
}

TEST(suites_get_their_variables_and_no_token_or_command_file)
{
    g_autoptr(Sandbox) sandbox =
        project_new("rounds: 1\nsuites:\n- name: s\n  env: {A: config, API_KEY: key-of-the-suite}\n"
                    "  run: env >$ROOT/env; test $BENCHBOT_ROOT = $PWD && echo $API_KEY >&2 && sh bench\n");
    sandbox_sh(sandbox, "GITHUB_TOKEN=ghs_1234567890 COPY=x:ghs_1234567890 GITHUB_ENV=../e ACTIONS_RUNTIME_TOKEN=t "
                        "GITHUB_ARTIFACTS=../a GITHUB_ARTIFACTS_LIST=../l GITHUB_NEW=/t/_runner_file_commands/new_1 "
                        "benchbot run --dry-run --filter 'wo.*' --env B=option --env DB_PASSWORD=pw --json -");
    g_autofree char *env = sandbox_read(sandbox, "../env");
    assert_contains(env, "A=config\n");
    assert_contains(env, "B=option\n");
    assert_contains(env, "BENCHBOT_FILTER=wo.*\n");
    assert_lacks(env, "ghs_");
    assert_lacks(env, "GITHUB_ENV");
    assert_lacks(env, "GITHUB_ARTIFACTS");
    assert_lacks(env, "GITHUB_NEW");
    assert_lacks(env, "ACTIONS_");
    assert_contains(sandbox->out, "API_KEY=***");
    assert_lacks(sandbox->out, "key-of-the-suite");
    assert_lacks(sandbox->out, "=pw");
}

TEST(a_suite_cannot_print_the_token_or_a_workflow_command)
{
    g_autoptr(Sandbox) sandbox =
        project_new("rounds: 1\nsuites:\n- {name: a, run: cat r.json}\n- {name: b, run: cat noise; false}\n");
    sandbox_write(sandbox, "r.json", "[{\"name\": \"::error::x ##[error] ghs_1234567890\", \"value\": 1}]");
    sandbox_write(sandbox, "noise", "  ::set-env name=A::1\n##[error]x ghs_1234567890\n");
    const char *outputs[] = { "", "--markdown -", "--json -" };
    for (size_t i = 0; i < G_N_ELEMENTS(outputs); i++) {
        sandbox_expect(sandbox, 3, "GITHUB_ACTIONS=true GITHUB_TOKEN=ghs_1234567890 benchbot run --dry-run %s 2>&1",
                       outputs[i]);
        assert_contains(sandbox->out, "set-env");
        assert_false(g_regex_match_simple("^\\s*::|##\\[|ghs_", sandbox->out, G_REGEX_MULTILINE, 0));
    }
}

TEST(a_command_needs_no_configuration)
{
    g_autoptr(Sandbox) sandbox = project_new("not: [valid");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--rounds 2 --build 'touch \"a b\"' -- cat 'a b'");
    assert_true(side_value(report_benchmark(report, "cat 'a b'"), "head") > 0);
    assert_contains(sandbox->out, "\"cpu_time\"");
    assert_contains(sandbox->out, "\"peak_memory\"");
}

TEST(together_runs_both_sides_at_once_on_one_cpu_and_compares_cpu_time)
{
    g_autoptr(Sandbox) sandbox =
        project_new("rounds: 1\nsuites: [{name: s, run: sh meet, format: command, method: together, timeout: 30s}]");
    /* After the warm-up, neither side can end until the other has started. */
    sandbox_write(sandbox, "meet",
                  "test -e warm || { touch warm; exit; }\n"
                  "grep Cpus_allowed_list /proc/self/status >>$ROOT/cpus\n"
                  "until [ $(wc -l <$ROOT/cpus) -ge 2 ]; do sleep 0.01; done\n");
    sandbox_commit(sandbox, "meet");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--base HEAD");
    assert_string_equal(json_string(report_benchmark(report, "s"), "metric"), "cpu_time");
    g_autofree char *cpus = sandbox_read(sandbox, "../cpus");
    assert_true(g_regex_match_simple("^(\\S+\\s\\d+\\n)\\1", cpus, 0, 0));
}

TEST(together_falls_back_for_a_single_sample_without_cpu_time)
{
    g_autoptr(Sandbox) sandbox =
        project_new("suites: [{name: s, run: echo 5, patterns: [{name: n, match: (5), unit: ms}]}]");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--method together --rounds 2");
    assert_string_equal(json_string(report_suite(report, "s"), "method"), "alternate");
    assert_contains(sandbox->out, "reports no CPU time and its samples are too long or too few");
}

TEST(together_warns_of_waiting_and_of_threads)
{
    g_autoptr(Sandbox) sandbox = project_new("");
    sandbox_sh(sandbox, "benchbot run --method together --rounds 1 --json - -- sleep 0.5");
    assert_contains(sandbox->out, "mostly waits");
    sandbox_sh(sandbox, "benchbot run --method together --rounds 1 --json - -- "
                        "'for i in 1 2 3 4; do while :; do :; done & done; sleep 0.3'");
    assert_contains(sandbox->out, "uses several threads");
}

TEST(work_that_opens_many_files_does_not_wait)
{
    g_autoptr(Sandbox) sandbox = project_new("");
    sandbox_sh(sandbox, "benchbot run --method together --rounds 1 --json - -- "
                        "'i=0; while [ $((i += 1)) -lt 5000 ]; do : <cost; done'");
    assert_lacks(sandbox->out, "mostly waits");
}

TEST(a_launch_whose_end_is_reported_late_did_not_wait)
{
    g_autoptr(Sandbox) sandbox = project_new("");
    /* Holds up the process that reports its end, as a busy machine does. */
    sandbox_write(sandbox, "../late",
                  "i=0; while [ $((i += 1)) -lt 20000 ]; do :; done\n"
                  "setsid sh -c \"kill -STOP $PPID; echo >$ROOT/stopped$$; sleep 0.5; kill -CONT $PPID\" &\n"
                  "until [ -e $ROOT/stopped$$ ]; do :; done\n");
    sandbox_sh(sandbox, "benchbot run --method together --rounds 1 --json - -- '. $ROOT/late'");
    assert_lacks(sandbox->out, "mostly waits");
}

TEST(a_cpu_that_is_not_ours_is_refused)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_expect(sandbox, 2, "benchbot run --cpu 1023");
    assert_contains(sandbox->err, "pinned to CPU 1023");
}

TEST(a_report_file_that_cannot_be_written_is_refused_before_the_work)
{
    g_autoptr(Sandbox) sandbox = project_new("build: touch $ROOT/built\n" PROJECT_CONFIG);
    sandbox_expect(sandbox, 2, "benchbot run --json no/folder.json");
    sandbox_sh(sandbox, "test ! -e ../built");
}

TEST(a_readers_warning_reaches_the_report_and_takes_the_tick)
{
    g_autoptr(Sandbox) sandbox = project_new(
        "rounds: 9\nsuites:\n- {name: s, run: echo a 1 b 2, patterns: [{name: a, match: a (.)}, {name: b, match: c (.)}]}");
    const char *commands[] = { "benchbot run", "echo a 1 b 2 >out; benchbot compare --suite s out out" };
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        sandbox_sh(sandbox, "%s --markdown -", commands[i]);
        assert_contains(sandbox->out, "In the results of 's', pattern 2 of 2 matched nothing.");
        assert_contains(sandbox->out, "### ⚠️");
    }
}

TEST(a_secret_that_is_part_of_the_results_changes_nothing_but_what_is_written)
{
    g_autoptr(Sandbox) sandbox = project_new("rounds: 9\nsuites: [{name: s, run: cat r.json}]");
    sandbox_write(
        sandbox, "r.json",
        "{\"context\": {}, \"benchmarks\": [{\"name\": \"by_customer\", \"real_time\": 1000, \"time_unit\": \"ns\"}, "
        "{\"name\": \"by_supplier\", \"real_time\": 5000, \"time_unit\": \"ns\"}]}");
    sandbox_commit(sandbox, "results");
    sandbox_setenv(sandbox, "SORT_KEY", "customer");
    sandbox_setenv(sandbox, "JOIN_KEY", "supplier");
    sandbox_setenv(sandbox, "DB_PASSWORD", "benchmark");
    sandbox_sh(sandbox, "benchbot run --save main --store ../store && sed -i s/5000/9000/ r.json");
    const char *baselines[] = { "--base HEAD", "--baseline main --store ../store" };
    for (size_t i = 0; i < G_N_ELEMENTS(baselines); i++) {
        g_autoptr(cJSON) report = project_run(sandbox, 0, baselines[i]);
        assert_verdict(report_benchmark(report, "by_***SORT_KEY***"), "unchanged");
        assert_verdict(report_benchmark(report, "by_***JOIN_KEY***"), "regressed");
    }
    sandbox_expect(
        sandbox, 1,
        "{ benchbot run --base HEAD --markdown -; benchbot read r.json; grep -r . ../store; } 2>&1 | grep -e customer -e supplier");
}

TEST(a_go_suite_on_one_cpu_keeps_the_end_of_its_only_name)
{
    g_autoptr(Sandbox) sandbox = project_new("rounds: 1\nsuites:\n  - {name: go, run: sh bench -cpu 1}\n");
    sandbox_write(sandbox, "bench", "echo 'BenchmarkMap/keys-16 100 5 ns/op'");
    sandbox_commit(sandbox, "Go");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--base HEAD");
    assert_near(side_value(report_benchmark(report, "BenchmarkMap/keys-16"), "head"), 5, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_regression_is_found_and_fails_only_when_asked_to),
        cmocka_unit_test(a_mistake_in_the_configuration_stops_the_run_before_the_build),
        cmocka_unit_test(a_configuration_saved_on_windows_is_the_same),
        cmocka_unit_test(the_sides_run_in_pairs_in_an_order_that_the_seed_fixes),
        cmocka_unit_test(the_warm_up_is_not_counted),
        cmocka_unit_test(a_spent_budget_still_gives_every_suite_one_round),
        cmocka_unit_test(a_settled_suite_stops_early),
        cmocka_unit_test(a_failed_suite_shows_its_last_lines_and_the_others_still_run),
        cmocka_unit_test(a_build_fails_at_its_first_failing_line),
        cmocka_unit_test(a_suite_that_only_the_head_can_build_or_run_is_added),
        cmocka_unit_test(one_failed_benchmark_does_not_lose_the_rest_of_its_suite),
        cmocka_unit_test(output_files_are_read_from_the_suites_folder),
        cmocka_unit_test(a_stale_output_file_is_never_read_as_new),
        cmocka_unit_test(a_run_that_measured_nothing_is_never_green),
        cmocka_unit_test(a_shard_with_no_suite_is_no_failure),
        cmocka_unit_test(suites_get_their_variables_and_no_token_or_command_file),
        cmocka_unit_test(a_suite_cannot_print_the_token_or_a_workflow_command),
        cmocka_unit_test(a_command_needs_no_configuration),
        cmocka_unit_test(together_runs_both_sides_at_once_on_one_cpu_and_compares_cpu_time),
        cmocka_unit_test(together_falls_back_for_a_single_sample_without_cpu_time),
        cmocka_unit_test(together_warns_of_waiting_and_of_threads),
        cmocka_unit_test(work_that_opens_many_files_does_not_wait),
        cmocka_unit_test(a_launch_whose_end_is_reported_late_did_not_wait),
        cmocka_unit_test(a_cpu_that_is_not_ours_is_refused),
        cmocka_unit_test(a_report_file_that_cannot_be_written_is_refused_before_the_work),
        cmocka_unit_test(a_readers_warning_reaches_the_report_and_takes_the_tick),
        cmocka_unit_test(a_secret_that_is_part_of_the_results_changes_nothing_but_what_is_written),
        cmocka_unit_test(a_go_suite_on_one_cpu_keeps_the_end_of_its_only_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
