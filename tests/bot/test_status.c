/* The commit status across several runs of one commit. */
#include "tests/support/workflow.h"

TEST(only_a_run_that_clearly_shows_it_gone_clears_a_regression)
{
    static const struct {
        const char *words, *file, *status;
    } runs[] = {
        { "filter=scan", "calm", "failure" }, { "other", "calm", "failure" },
        { "bisect scan", "calm", "failure" }, { "rounds=1", "calm", "failure" },
        { "baseline=v1", "calm", "failure" }, { "filter=nothing", "calm", "error" },
        { "no-such-suite", "calm", "error" }, { "", "noisy", "failure" },
        { "", "no-base", "failure" },
    };
    for (Way way = 0; way < WAYS; way++) {
        g_autoptr(Scene) scene = workflow_scene(150, "");
        assert_int_equal(workflow_run(scene, way, NULL), 1);
        for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
            workflow_steer(scene, runs[i].file);
            assert_int_not_equal(workflow_run(scene, way, runs[i].words), 0);
            assert_status(scene, runs[i].status);
            assert_contains(scene_report_text(scene), "| 🔴 | `sort` (fixed) | **50.0% slower**");
            assert_lacks(scene_report_text(scene), "✅");
        }
        assert_heading(scene, "🔴 An earlier run found 1 regression\n");
        assert_output(scene, "regressed", "0");
        workflow_steer(scene, "calm");
        assert_int_equal(workflow_run(scene, way, way == ONE_JOB ? "" : "filter=sort"), 0);
        assert_status(scene, "success");
        assert_heading(scene, "✅");
    }
}

TEST(a_regression_that_only_a_narrower_run_found_counts_too)
{
    for (Way way = 0; way < WAYS; way++) {
        g_autoptr(Scene) scene = workflow_scene(150, "");
        workflow_steer(scene, "noisy");
        assert_int_equal(workflow_run(scene, way, NULL), 0);
        workflow_steer(scene, "nothing");
        assert_int_equal(workflow_run(scene, way, "filter=sort"), 1);
        assert_int_equal(workflow_run(scene, way, "other"), 1);
        workflow_run(scene, way, "no-such-suite");
        workflow_run(scene, way, "accept needed");
        assert_status(scene, "success");
        assert_heading(scene, "☑️ An earlier run found 1 regression; accepted\n");
    }
}

TEST(only_a_run_of_the_whole_suite_clears_its_failure)
{
    for (Way way = 0; way < WAYS; way++) {
        g_autoptr(Scene) scene = workflow_scene(100, "");
        workflow_steer(scene, "broken");
        assert_int_equal(workflow_run(scene, way, NULL), 3);
        workflow_steer(scene, "nothing");
        assert_int_equal(workflow_run(scene, way, "fixed"), 3);
        assert_int_equal(workflow_run(scene, way, "filter=hash"), 3);
        assert_status(scene, "error");
        assert_heading(scene, "❌ An earlier run found 1 failure\n");
        assert_contains(scene_report_text(scene), "| ❌ | Suite `other` | **failed**");
        assert_int_equal(workflow_run(scene, way, "other"), 0);
        assert_status(scene, "success");
    }
}

TEST(a_narrower_run_cannot_stand_in_for_the_full_one)
{
    for (Way way = 0; way < WAYS; way++) {
        g_autoptr(Scene) scene = workflow_scene(100, "");
        assert_int_equal(workflow_run(scene, way, "other"), 0);
        assert_status(scene, "none");
        assert_heading(scene, "⚠️ No change found in 1 benchmark; not a full run\n");

        workflow_start_event(scene, NULL);
        sandbox_sh(scene->sandbox, "benchbot gate && export -p | grep GITHUB_RUN_ID > ../full-run");
        workflow_run(scene, way, "other");
        assert_status(scene, "pending");
        assert_heading(scene, "⚠️ No change found in 1 benchmark; the full run is still going\n");

        workflow_start_event(scene, NULL);
        sandbox_expect(scene->sandbox, 3, ". ../full-run; benchbot report --job-status cancelled");
        assert_status(scene, "error");
        workflow_run(scene, way, "other");
        assert_status(scene, "error");
        assert_heading(scene, "⚠️ No change found in 1 benchmark; the full run was cancelled\n");

        workflow_run(scene, way, "");
        workflow_run(scene, way, "other");
        assert_status(scene, "success");
    }
}

TEST(a_job_merges_with_what_was_posted_while_it_measured)
{
    g_autoptr(Scene) scene = workflow_scene(150, "");
    workflow_start_event(scene, NULL);
    workflow_steer(scene, "noisy");
    sandbox_sh(scene->sandbox, "benchbot gate && benchbot run --dry-run --json ../full.json");
    workflow_steer(scene, "nothing");
    workflow_run(scene, ONE_JOB, "filter=sort");
    workflow_start_event(scene, NULL);
    sandbox_expect(scene->sandbox, 1, "benchbot report --job-status success ../full.json");
    assert_status(scene, "failure");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_run_that_clearly_shows_it_gone_clears_a_regression),
        cmocka_unit_test(a_regression_that_only_a_narrower_run_found_counts_too),
        cmocka_unit_test(only_a_run_of_the_whole_suite_clears_its_failure),
        cmocka_unit_test(a_narrower_run_cannot_stand_in_for_the_full_one),
        cmocka_unit_test(a_job_merges_with_what_was_posted_while_it_measured),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
