/* The commit status when the comment, a shard or a platform is missing, and under other events. */
#include "tests/support/workflow.h"

TEST(with_no_comment_to_remember_a_narrower_run_leaves_the_status)
{
    for (Way way = 0; way < WAYS; way++) {
        g_autoptr(Scene) silent = workflow_scene(150, "comment: never\n");
        workflow_run(silent, way, NULL);
        workflow_run(silent, way, "other");
        assert_status(silent, "failure");

        g_autoptr(Scene) quiet = workflow_scene(100, "comment: on-change\n");
        workflow_run(quiet, way, NULL);
        workflow_run(quiet, way, "other");
        assert_status(quiet, "success");

        g_autoptr(Scene) deleted = workflow_scene(150, "");
        workflow_run(deleted, way, NULL);
        g_ptr_array_set_size(deleted->mock->comments, 0);
        workflow_run(deleted, way, "other");
        workflow_run(deleted, way, "other");
        assert_status(deleted, "failure");
    }
}

TEST(a_comment_that_cannot_be_read_or_written_turns_nothing_green)
{
    for (Way way = 0; way < WAYS; way++) {
        g_autoptr(Scene) scene = workflow_scene(150, "");
        workflow_run(scene, way, NULL);
        workflow_steer(scene, "calm");
        github_mock_fault(scene->mock, (Fault){ "GET", MOCK_COMMENTS, 422, .times = 99 });
        assert_int_equal(workflow_run(scene, way, "other"), 3);
        assert_status(scene, "failure");
        assert_int_equal(workflow_run(scene, way, ""), 3);
        assert_status(scene, "error");

        g_array_set_size(scene->mock->faults, 0);
        github_mock_fault(scene->mock, (Fault){ "POST", MOCK_COMMENTS, 403, .times = 99 });
        github_mock_fault(scene->mock, (Fault){ "PATCH", "/issues/comments/", 403, .times = 99 });
        workflow_run(scene, way, "other");
        assert_status(scene, "failure");
        workflow_run(scene, way, "fixed");
        assert_status(scene, "error");
    }
}

TEST(a_report_that_is_refused_is_remembered_all_the_same)
{
    g_autoptr(Scene) scene = workflow_scene(150, "");
    sandbox_expect(scene->sandbox, 1, "benchbot gate && benchbot run --dry-run --json ../saved.json");
    github_mock_fault(scene->mock, (Fault){ "POST", MOCK_COMMENTS, .status = 422 });
    github_mock_fault(scene->mock, (Fault){ "PATCH", "/issues/comments/", .status = 422 });
    sandbox_expect(scene->sandbox, 3, "benchbot report ../saved.json");
    assert_heading(scene, "🔴 Benchmarks: the report could not be posted\n");
    assert_int_equal(workflow_run(scene, ONE_JOB, "other"), 1);
}

TEST(a_missing_shard_or_platform_neither_clears_nor_passes)
{
    g_autoptr(Scene) scene = workflow_scene(150, "");
    sandbox_expect(scene->sandbox, 1, "benchbot run --dry-run --platform arm --json ../arm.json");
    workflow_steer(scene, "calm");
    sandbox_sh(scene->sandbox, "benchbot run --dry-run --platform x86 --json ../x86.json");
    sandbox_expect(scene->sandbox, 1, "benchbot report --job-status failure ../arm.json ../x86.json");
    sandbox_expect(scene->sandbox, 1, "benchbot report --job-status success ../x86.json");
    assert_status(scene, "failure");

    scene_push(scene, ":");
    sandbox_sh(scene->sandbox, "benchbot run --dry-run --platform x86 --json ../x86.json && "
                               "benchbot report --job-status failure ../x86.json");
    assert_status(scene, "error");
    assert_heading(scene, "⚠️");

    scene_push(scene, ":");
    sandbox_sh(scene->sandbox, "benchbot run --shard 2/2");
    assert_status(scene, "none");
    sandbox_expect(scene->sandbox, 3, "benchbot run --dry-run --shard 2/2 --json ../2.json; benchbot report ../2.json");
    workflow_run(scene, THREE_JOBS, "other");
    assert_status(scene, "error");
}

TEST(a_dispatch_is_narrowed_by_its_words)
{
    for (Way way = 0; way < WAYS; way++) {
        g_autoptr(Scene) scene = workflow_scene(150, "");
        static const char *const steps[][2] = { { "other", "none" }, { "", "failure" }, { "other", "failure" } };
        for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
            g_autofree char *payload = g_strdup_printf("{'inputs': {'pr': '7', 'args': '%s'}}", steps[i][0]);
            scene_event(scene, "workflow_dispatch", payload);
            workflow_run_event(scene, way);
            assert_status(scene, steps[i][1]);
        }
    }
}

TEST(a_report_posted_after_its_run_joins_the_state_and_says_its_own_scope)
{
    g_autoptr(Scene) scene = workflow_scene(150, "");
    scene_fork(scene);
    sandbox_expect(scene->sandbox, 1, "benchbot run --dry-run --json ../full.json");
    scene_event(scene, NULL, "");
    sandbox_sh(scene->sandbox, "benchbot run --pr 7 --dry-run --suite other --json ../part.json");
    scene_after_run(scene, "success");
    sandbox_sh(scene->sandbox, "benchbot report ../part.json");
    assert_status(scene, "none");
    scene_after_run(scene, "failure");
    sandbox_expect(scene->sandbox, 1, "benchbot report ../full.json");
    scene_after_run(scene, "success");
    sandbox_expect(scene->sandbox, 1, "benchbot report ../part.json");
    assert_status(scene, "failure");
    workflow_run(scene, THREE_JOBS, "accept sort needed");
    assert_status(scene, "success");
}

TEST(a_workflow_that_always_selects_a_suite_can_pass)
{
    g_autoptr(Scene) scene = workflow_scene(150, "");
    sandbox_sh(scene->sandbox, "benchbot run --suite other");
    assert_status(scene, "success");
}

TEST(a_merge_group_follows_the_acceptances_and_leaves_the_comment)
{
    for (Way way = 0; way < WAYS; way++) {
        g_autoptr(Scene) scene = workflow_scene(150, "");
        workflow_run(scene, way, NULL);
        workflow_run(scene, way, "accept all needed");
        g_autofree char *before = g_strdup(scene_report_text(scene));
        for (unsigned scan_ns = 100; scan_ns <= 200; scan_ns += 100) {
            scene_push_timings(scene, 150, scan_ns);
            scene_event(scene, "merge_group",
                        "{'merge_group': {'head_sha': 'HEAD', 'base_sha': 'TARGET', 'head_ref': 'q/pr-7-TARGET'}}");
            assert_int_equal(workflow_run_event(scene, way), scan_ns > 100);
            assert_status(scene, scan_ns > 100 ? "failure" : "success");
        }
        assert_string_equal(scene_report_text(scene), before);
    }
}

TEST(a_push_starts_afresh_and_a_late_job_for_the_old_commit_changes_nothing)
{
    g_autoptr(Scene) scene = workflow_scene(150, "");
    workflow_run(scene, ONE_JOB, NULL);
    scene_push_timings(scene, 100, 100);
    assert_int_equal(workflow_run(scene, ONE_JOB, NULL), 0);
    sandbox_sh(scene->sandbox, "cp ../event.json ../old.json");
    scene_push_timings(scene, 150, 100);
    workflow_run(scene, ONE_JOB, NULL);
    g_autofree char *before = g_strdup(scene_report_text(scene));
    sandbox_sh(scene->sandbox, "GITHUB_EVENT_PATH=../old.json benchbot run");
    assert_string_equal(scene_report_text(scene), before);
    assert_status(scene, "failure");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_comment_to_remember_a_narrower_run_leaves_the_status),
        cmocka_unit_test(a_comment_that_cannot_be_read_or_written_turns_nothing_green),
        cmocka_unit_test(a_report_that_is_refused_is_remembered_all_the_same),
        cmocka_unit_test(a_missing_shard_or_platform_neither_clears_nor_passes),
        cmocka_unit_test(a_dispatch_is_narrowed_by_its_words),
        cmocka_unit_test(a_report_posted_after_its_run_joins_the_state_and_says_its_own_scope),
        cmocka_unit_test(a_workflow_that_always_selects_a_suite_can_pass),
        cmocka_unit_test(a_merge_group_follows_the_acceptances_and_leaves_the_comment),
        cmocka_unit_test(a_push_starts_afresh_and_a_late_job_for_the_old_commit_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
