/* Which stored run a head is compared with. */
#include "tests/support/stored.h"

#define TWO_SUITES PROJECT_CONFIG "  - name: second\n    run: sh bench | sed s/work/rest/\n"

/* Compares with the baseline main, and expects the value that "work" has there, and a part of the note. */
static void expect_baseline(Sandbox *sandbox, const char *arguments, double milliseconds, const char *note)
{
    g_autofree char *all = g_strconcat("--baseline main ", arguments, NULL);
    g_autoptr(cJSON) report = project_run(sandbox, 0, all);
    assert_near(side_value(report_benchmark(report, "work"), "base"), milliseconds * 1e6, 1e-9);
    assert_contains(side_text(report, "base", "note"), note);
}

/* Stores a run in the folder ../data, as a machine of another kind would have. */
static void save_elsewhere(Sandbox *sandbox)
{
    sandbox_sh(sandbox,
               SAVE " --store ../fresh && mkdir -p ../data/runs/main && "
                    "sed '/\"machine\"/s/:.*/: \"Big Iron\",/' ../fresh/runs/main/*/* >../data/runs/main/$$.json && "
                    "rm -r ../fresh");
}

TEST(no_baseline_yet_is_a_report_of_the_head)
{
    g_autoptr(Sandbox) sandbox = stored_project_new(PROJECT_CONFIG);
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--baseline main");
    assert_verdict(report, "uncompared");
    assert_near(side_value(report_benchmark(report, "work"), "head"), 100e6, 0);
    assert_string_equal(side_text(report, "base", "note"), "no baseline is stored yet");
}

TEST(the_merge_base_comes_first_then_its_nearest_ancestor_then_the_latest)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, "git switch -q main");
    for (unsigned cost = 101; cost <= 104; cost++)
        commit_cost(sandbox, cost);
    sandbox_sh(sandbox, "git switch -qC change main~1 && " SAVE " --head main");
    commit_cost(sandbox, 200);
    /* What looks changed would be measured on the merge base. */
    sandbox_sh(sandbox, "echo 'threshold: 200%%' >>benchbot.yml");
    expect_baseline(sandbox, "", 104, "the latest run, stored seconds ago; none was found");
    sandbox_sh(sandbox, SAVE " --head main~3 && " SAVE " --head main~4");
    expect_baseline(sandbox, "", 101, "for the nearest stored ancestor");
    sandbox_sh(sandbox, SAVE " --head main~1 && " SAVE " --head main~2");
    expect_baseline(sandbox, "", 103, "stored seconds ago for the merge base");
}

TEST(ancestors_are_found_beyond_the_end_of_a_shallow_clone)
{
    g_autoptr(Sandbox) sandbox = stored_project_new(PROJECT_CONFIG);
    for (unsigned cost = 101; cost <= 105; cost++)
        commit_cost(sandbox, cost);
    sandbox_sh(sandbox, SAVE " --head main~3 && " SAVE " --head main~4 --push && git push -q origin main && "
                             "rm -rf .git && git clone -q --depth 1 $ORIGIN ../ci && mv ../ci/.git .");
    expect_baseline(sandbox, "", 102, "for the nearest stored ancestor");
    sandbox_sh(sandbox, "test $(git rev-list --all | wc -l) = 1");
}

TEST(another_kind_of_machine_decides_on_no_speed)
{
    g_autoptr(Sandbox) sandbox = stored_project_new(PROJECT_CONFIG);
    commit_cost(sandbox, 150);
    sandbox_sh(sandbox, "git push -q origin main");
    save_elsewhere(sandbox);
    expect_baseline(sandbox, "--store ../data", NAN, "kind of machine");
    assert_contains(sandbox->out, "another kind of machine (Big Iron, not ");
    sandbox_sh(sandbox, SAVE " --head main~1 --store ../data");
    save_elsewhere(sandbox);
    expect_baseline(sandbox, "--store ../data", 100, "ancestor");
    assert_lacks(sandbox->out, "another kind of machine");
    sandbox_sh(sandbox, "benchbot history --store ../data");
    assert_contains(sandbox->out, "main: 2 runs on Big Iron");
}

TEST(platforms_have_their_own_baselines)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, SAVE " --platform gcc && echo 70 >cost && " SAVE " --platform clang");
    expect_baseline(sandbox, "--platform gcc", 100, "for the merge base");
    expect_baseline(sandbox, "--platform clang", 70, "with uncommitted changes");
    expect_baseline(sandbox, "--platform msvc", NAN, "for this platform");
    expect_baseline(sandbox, "", 70, "stored");
    assert_contains(sandbox->out, "from the platform 'clang'");
}

TEST(suites_stored_by_separate_jobs_are_all_used)
{
    g_autoptr(Sandbox) sandbox = project_new(TWO_SUITES);
    sandbox_sh(sandbox, SAVE " --shard 1/2 && " SAVE " --shard 2/2 && benchbot history");
    assert_contains(sandbox->out, "main: 1 run on ");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--baseline main");
    assert_verdict(report_benchmark(report, "work"), "unchanged");
    assert_verdict(report_benchmark(report, "rest"), "unchanged");
}

TEST(a_filtered_run_does_not_hide_the_rest_of_its_commit)
{
    g_autoptr(Sandbox) sandbox =
        project_new("rounds: 3\nsuites:\n  - {name: s, run: sh bench; sh bench | sed s/work/rest/}\n");
    sandbox_sh(sandbox, SAVE " && " SAVE " --filter rest");
    expect_baseline(sandbox, "", 100, "for the merge base");
}

TEST(a_damaged_baseline_is_named_and_the_next_best_is_used)
{
    g_autoptr(Sandbox) sandbox = stored_project_new(PROJECT_CONFIG);
    commit_cost(sandbox, 101);
    sandbox_sh(sandbox,
               "git push -q origin main && " SAVE " --store ../data && truncate -s 200 ../data/runs/main/*/* && " SAVE
               " --head main~1 --store ../data");
    expect_baseline(sandbox, "--store ../data", 100, "ancestor");
    assert_contains(sandbox->out, "Skipped the damaged file 'runs/main/");
}

TEST(verdicts_use_the_spread_of_recent_runs_even_after_a_step)
{
    double values[40];
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        values[i] = (i < 30 ? 200 : 100) * (0.97 + 0.01 * (double)(i * 5 % 7));
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    write_action_history(sandbox, "../past.json", "work", values, G_N_ELEMENTS(values));
    sandbox_sh(sandbox, "benchbot baseline import main ../past.json && echo 99 >cost");
    g_autoptr(cJSON) calm = project_run(sandbox, 0, "--baseline main");
    assert_string_equal(json_string(report_benchmark(calm, "work"), "evidence"), "history");
    assert_verdict(calm, "inconclusive");
    assert_contains(sandbox->out, "imported from an unknown machine");
    sandbox_sh(sandbox, "echo 130 >cost");
    g_autoptr(cJSON) slower = project_run(sandbox, 0, "--baseline main");
    assert_verdict(slower, "regressed");
}

TEST(imported_files_serve_every_suite_until_it_has_runs_of_its_own)
{
    g_autoptr(Sandbox) sandbox = project_new(TWO_SUITES);
    sandbox_sh(sandbox,
               "echo 90 >cost && sh bench >../a && sh bench | sed s/work/rest/ >../b && git checkout -q cost && "
               "benchbot baseline import main ../a ../b --commit main --date 2020-01-01");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--baseline main");
    assert_int_equal(cJSON_GetArraySize(json_member(report, "benchmarks")), 2);
    assert_near(side_value(report_benchmark(report, "rest"), "base"), 90e6, 0);
    expect_baseline(sandbox, "", 90, "years ago for the merge base");
    sandbox_sh(sandbox, SAVE);
    expect_baseline(sandbox, "", 100, "seconds ago");
}

TEST(an_imported_name_matches_the_one_that_ends_with_it)
{
    const double value = 80;
    g_autoptr(Sandbox) sandbox = project_new("rounds: 3\nsuites:\n  - {name: s, run: sh names}\n");
    write_action_history(sandbox, "../past.json", "work", &value, 1);
    sandbox_sh(sandbox, "benchbot baseline import main ../past.json");
    sandbox_write(sandbox, "names", "sh bench | sed s/work/pkg.work/; sh bench | sed s/work/homework/\n");
    g_autoptr(cJSON) unique = project_run(sandbox, 0, "--baseline main");
    assert_near(side_value(report_benchmark(unique, "pkg.work"), "base"), 80e6, 0);
    assert_verdict(report_benchmark(unique, "homework"), "added");
    sandbox_write(sandbox, "names", "sh bench | sed s/work/one.work/; sh bench | sed s/work/two.work/\n");
    g_autoptr(cJSON) ambiguous = project_run(sandbox, 0, "--baseline main");
    assert_verdict(ambiguous, "uncompared");
}

TEST(stored_baselines_are_compared_without_a_run)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    const double value = 300;
    write_action_history(sandbox, "../past.json", "work", &value, 1);
    sandbox_sh(sandbox, "benchbot baseline import v1 ../past.json && benchbot baseline import main ../past.json && "
                        "benchbot run --save v2 && echo 50 >cost && " SAVE);
    sandbox_sh(sandbox, "benchbot compare @v1 @v2 @main");
    assert_contains(sandbox->out, "300");
    sandbox_sh(sandbox, "benchbot compare @v1 @main --json -");
    g_autoptr(cJSON) report = sandbox_json(sandbox);
    assert_int_equal(cJSON_GetArraySize(json_member(report, "benchmarks")), 1);
    assert_near(json_number(report_benchmark(report, "work"), "relative"), 6, 1e-9);
}

TEST(a_run_is_stored_and_its_files_written_when_nobody_reads_the_table)
{
    g_autoptr(Sandbox) sandbox =
        stored_project_new(PROJECT_CONFIG "    build: until [ -e $ROOT/closed ]; do sleep 0.01; done\n");
    sandbox_sh(sandbox,
               "{ " SAVE " --json ../report.json; echo $? >../status; } 2>&1 | { exec <&-; touch ../closed; }; "
               "test -s ../report.json && cat ../status");
    assert_string_equal(sandbox->out, "0\n");
    assert_int_equal(count_runs(sandbox, ".", ""), 1);
}

TEST(stored_runs_remember_which_metric_decides_in_which_direction)
{
    g_autoptr(Sandbox) sandbox =
        stored_project_new("rounds: 2\nsuites: [{name: s, run: cat out, metric: score, better: higher}]");
    for (int score = 100; score >= 50; score -= 50) {
        sandbox_sh(
            sandbox,
            "echo '[{\"name\": \"a\", \"value\": 7}, {\"name\": \"a\", \"metric\": \"score\", \"primary\": false, \"value\": %d}]' "
            "| tee out >../%d.json && git add out && git commit -qm out && for i in 1 2 3 4 5; do " SAVE
            " || exit; done && benchbot run --save v%d",
            score, score, score);
    }
    sandbox_sh(sandbox, "benchbot compare --suite s ../100.json ../50.json --json - | grep '\"primary\":false'");
    assert_contains(sandbox->out, "\"better\":\"lower\"");

    sandbox_sh(sandbox, "rm benchbot.yml && benchbot compare @v100 @v50 --json -");
    g_autoptr(cJSON) report = sandbox_json(sandbox);
    assert_verdict(report_benchmark(report, "a"), "regressed");
    sandbox_sh(sandbox, "benchbot history main");
    assert_contains(sandbox->out, "regressed");
}

TEST(runs_of_different_methods_are_never_compared_and_stretched_wall_times_never_stored)
{
    g_autoptr(Sandbox) sandbox = stored_project_new("rounds: 2\nsuites: [{name: s, run: 'true', format: command}]");
    sandbox_sh(sandbox, SAVE " --both-sides --method together >/dev/null && benchbot history main --json -");
    g_autoptr(cJSON) history = sandbox_json(sandbox);
    const cJSON *series = NULL;
    cJSON_ArrayForEach (series, json_member(history, "benchmarks")) {
        assert_non_null(json_string(series, "metric"));
        assert_string_equal(json_string(series, "method"), "together");
    }
    assert_int_equal(cJSON_GetArraySize(json_member(history, "benchmarks")), 3);
    assert_contains(sandbox->out, "plain_mean");

    g_autoptr(cJSON) other = project_run(sandbox, 0, "--baseline main --save other");
    assert_verdict(other, "uncompared");
    assert_contains(sandbox->out,
                    "with the method together, so it cannot be compared with a run of the method alternate");
    sandbox_sh(sandbox, "benchbot compare @main @other");
    assert_contains(sandbox->out, "so it cannot be compared");
    g_autoptr(cJSON) same = project_run(sandbox, 0, "--baseline main --method together");
    assert_true(side_value(report_benchmark(same, "s"), "base") >= 0);
}

/* The machine's speed is in ../speed, and each build leaves a line in ../builds. */
static Sandbox *project_to_confirm(void)
{
    Sandbox *sandbox = stored_project_new("build: echo >>$ROOT/builds\n" PROJECT_CONFIG);
    sandbox_write(sandbox, "bench", "echo \"BenchmarkWork 1 $(($(cat cost) * $(cat $ROOT/speed))) ns/op\"");
    sandbox_commit(sandbox, "depend on the machine");
    sandbox_sh(sandbox, "git push -q origin main; echo 100 >../speed; " SAVE "; rm ../builds");
    return sandbox;
}

TEST(confirming_builds_the_baseline_only_for_what_looks_changed)
{
    g_autoptr(Sandbox) sandbox = project_to_confirm();
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--baseline main --confirm --base main");
    assert_verdict(report, "unchanged");
    assert_string_equal(side_text(report, "base", "kind"), "stored");
    sandbox_sh(sandbox, "test $(wc -l <../builds) = 1");
    sandbox_expect(sandbox, 2, "benchbot run --confirm");
}

TEST(confirming_clears_a_slow_machine_and_keeps_a_slow_head)
{
    g_autoptr(Sandbox) sandbox = project_to_confirm();
    sandbox_sh(sandbox, "echo 150 >../speed");
    g_autoptr(cJSON) unconfirmed = project_run(sandbox, 0, "--baseline main");
    assert_verdict(unconfirmed, "regressed");
    g_autoptr(cJSON) cleared = project_run(sandbox, 0, "--baseline main --confirm --base main");
    assert_verdict(cleared, "unchanged");
    assert_string_equal(side_text(cleared, "base", "kind"), "measured");

    sandbox_write(sandbox, "cost", "120");
    g_autoptr(cJSON) kept = project_run(sandbox, 0, "--baseline main --confirm --base main");
    assert_near(json_number(report_benchmark(kept, "BenchmarkWork"), "change"), 0.2, 1e-9);
    assert_verdict(kept, "regressed");
}

TEST(a_label_is_stored)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, "for name in v1 v2; do echo '[{\"name\": \"a\", \"value\": 1, \"label\": \"avx2\"}]' | "
                        "benchbot baseline import $name - >&2; done; benchbot compare @v1 @v2 --json -");
    g_autoptr(cJSON) report = sandbox_json(sandbox);
    assert_string_equal(json_string(report_benchmark(report, "a"), "label"), "avx2");
}

TEST(a_benchmark_that_the_newest_run_lacks_is_compared_with_those_before)
{
    g_autoptr(Sandbox) sandbox = project_new(
        "rounds: 3\nsuites:\n  - {name: s, run: 'test -e ../gap || sh bench; sh bench | sed s/work/rest/'}\n");
    sandbox_sh(sandbox, "git switch -q main && " SAVE " && git commit -qm gap --allow-empty && touch ../gap && " SAVE
                        " && rm ../gap && git switch -qC change && echo 200 >cost");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--baseline main");
    assert_near(side_value(report_benchmark(report, "work"), "base"), 100e6, 0);
}

TEST(a_change_on_main_since_the_stored_run_is_not_the_pull_requests)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, "git switch -q main && " SAVE);
    commit_cost(sandbox, 200);
    sandbox_sh(sandbox, "git switch -qC change && git commit -qm harmless --allow-empty");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--baseline main --base main");
    assert_verdict(report, "unchanged");
    assert_near(side_value(report_benchmark(report, "work"), "base"), 200e6, 0);
}

TEST(a_merge_base_that_cannot_be_measured_leaves_the_change_in_doubt)
{
    g_autoptr(Sandbox) sandbox = project_new("build: test ! -e broken\n" PROJECT_CONFIG);
    sandbox_sh(sandbox, "git switch -q main && " SAVE " && touch broken && git add broken");
    commit_cost(sandbox, 200);
    sandbox_sh(sandbox, "git switch -qC change && git rm -q broken && git commit -qm mend && "
                        "benchbot run --baseline main --base main --markdown -");
    assert_contains(sandbox->out, "⚠️");
    assert_lacks(sandbox->out, "🔴");
}

TEST(pruning_all_names_leaves_each_its_last_run)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, "sh bench | benchbot baseline import v1 - --date 2020-01-01 && "
                        "benchbot baseline prune --older-than 30");
    assert_int_equal(count_runs(sandbox, ".", ""), 1);
    sandbox_sh(sandbox, "benchbot baseline prune v1 --older-than 30");
    assert_int_equal(count_runs(sandbox, ".", ""), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_baseline_yet_is_a_report_of_the_head),
        cmocka_unit_test(the_merge_base_comes_first_then_its_nearest_ancestor_then_the_latest),
        cmocka_unit_test(ancestors_are_found_beyond_the_end_of_a_shallow_clone),
        cmocka_unit_test(another_kind_of_machine_decides_on_no_speed),
        cmocka_unit_test(platforms_have_their_own_baselines),
        cmocka_unit_test(suites_stored_by_separate_jobs_are_all_used),
        cmocka_unit_test(a_filtered_run_does_not_hide_the_rest_of_its_commit),
        cmocka_unit_test(a_damaged_baseline_is_named_and_the_next_best_is_used),
        cmocka_unit_test(verdicts_use_the_spread_of_recent_runs_even_after_a_step),
        cmocka_unit_test(imported_files_serve_every_suite_until_it_has_runs_of_its_own),
        cmocka_unit_test(an_imported_name_matches_the_one_that_ends_with_it),
        cmocka_unit_test(stored_baselines_are_compared_without_a_run),
        cmocka_unit_test(a_run_is_stored_and_its_files_written_when_nobody_reads_the_table),
        cmocka_unit_test(stored_runs_remember_which_metric_decides_in_which_direction),
        cmocka_unit_test(runs_of_different_methods_are_never_compared_and_stretched_wall_times_never_stored),
        cmocka_unit_test(confirming_builds_the_baseline_only_for_what_looks_changed),
        cmocka_unit_test(confirming_clears_a_slow_machine_and_keeps_a_slow_head),
        cmocka_unit_test(a_label_is_stored),
        cmocka_unit_test(a_benchmark_that_the_newest_run_lacks_is_compared_with_those_before),
        cmocka_unit_test(a_change_on_main_since_the_stored_run_is_not_the_pull_requests),
        cmocka_unit_test(a_merge_base_that_cannot_be_measured_leaves_the_change_in_doubt),
        cmocka_unit_test(pruning_all_names_leaves_each_its_last_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
