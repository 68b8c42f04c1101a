/* Posting what another job measured. */
#include "tests/support/scene.h"

/* A fork's pull request with one regression, whose read-only job has left ../saved.json. */
static Scene *scene_with_saved_report(void)
{
    Scene *scene = scene_new();
    scene_fork(scene);
    scene_push_timings(scene, 200, 100);
    sandbox_sh(scene->sandbox, "benchbot run --dry-run --json ../saved.json");
    return scene;
}

static void forge(Scene *scene, const char *from, const char *to)
{
    sandbox_sh(scene->sandbox,
               "sed -E 's|%s|%s|' ../saved.json > ../forged.json && ! cmp -s ../saved.json ../forged.json", from, to);
}

TEST(a_forks_report_is_posted_after_its_run)
{
    g_autoptr(Scene) scene = scene_with_saved_report();
    forge(scene, "http://127.0.0.1:[0-9]+", "https://phishing.invalid");
    scene_after_run(scene, "success");
    sandbox_sh(scene->sandbox, "benchbot report ../forged.json");
    assert_contains(scene_comment_text(scene), "1 of 2 benchmarks is slower");
    assert_contains(scene_comment_text(scene), "/octo/demo/actions/runs/100");
    assert_lacks(scene_comment_text(scene), "phishing");
    assert_contains(github_mock_last(scene->mock, "POST", scene->head)->body, "1 of 2 benchmarks is slower");
}

TEST(a_report_of_another_pull_request_commit_or_repository_is_refused)
{
    g_autoptr(Scene) scene = scene_with_saved_report();
    const char *const forgeries[][3] = {
        { "(\"pull_request\":\\s*)7", "\\18", "pull request 8" },
        { scene->head, scene->target, "of the commit" },
        { "\"octo/demo\"", "\"octo/other\"", "of the repository" },
        { "\"benchmarks\"", "", "forged.json" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forgeries) * 3; i++) {
        const char *const *forgery = forgeries[i / 3];
        forge(scene, forgery[0], forgery[1]);
        if (i % 3 == 0)
            scene_event(scene, "pull_request", "{'pull_request': PULL}");
        else if (i % 3 == 1)
            scene_comment(scene, "/benchmark");
        else
            scene_after_run(scene, "success");
        sandbox_expect(scene->sandbox, 2, "benchbot report ../forged.json");
        assert_contains(scene->sandbox->err, forgery[2]);
    }
    assert_int_equal(github_mock_count(scene->mock, NULL, ""), 0);
}

TEST(a_stranger_who_pushes_the_same_commit_cannot_post_to_the_pull_request)
{
    g_autoptr(Scene) scene = scene_with_saved_report();
    scene_after_run(scene, "success");
    sandbox_sh(scene->sandbox, "sed -i s,eve/demo,mallory/demo, ../event.json");
    sandbox_expect(scene->sandbox, 2, "benchbot report ../saved.json");
    assert_int_equal(github_mock_count(scene->mock, NULL, ""), 0);
}

TEST(a_run_that_the_pull_request_has_left_behind_posts_nothing)
{
    g_autoptr(Scene) scene = scene_with_saved_report();
    scene_after_run(scene, "success");
    sandbox_sh(scene->sandbox, "cp ../event.json ../old.json");
    scene_push(scene, "");
    sandbox_sh(scene->sandbox,
               "GITHUB_EVENT_NAME=workflow_run GITHUB_EVENT_PATH=../old.json benchbot report ../saved.json");
    assert_int_equal(github_mock_count(scene->mock, NULL, ""), 0);
}

TEST(a_report_never_chooses_where_it_is_posted)
{
    g_autoptr(Scene) scene = scene_with_saved_report();
    scene_event(scene, NULL, "");
    sandbox_sh(scene->sandbox, "benchbot report ../saved.json");
    assert_contains(scene->sandbox->out, "1 of 2 benchmarks is slower");
    assert_int_equal(github_mock_count(scene->mock, NULL, ""), 0);
    sandbox_expect(scene->sandbox, 1, "benchbot report --pr 7 --fail-on regression --markdown - ../saved.json");
    assert_string_equal(scene_comment_text(scene), scene->sandbox->out);
}

TEST(running_becomes_what_happened_when_no_report_comes)
{
    static const struct {
        const char *arguments;
        int status;
        const char *text;
    } cases[] = {
        { "--job-status failure", 3, "the job failed" },
        { "--job-status cancelled", 3, "the job was cancelled" },
        { "--job-status success benchbot.yml", 2, "was refused" },
    };
    g_autoptr(Scene) scene = scene_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        sandbox_expect(scene->sandbox, cases[i].status, "benchbot gate && benchbot report %s", cases[i].arguments);
        assert_contains(scene_comment_text(scene), cases[i].text);
    }
    sandbox_expect(scene->sandbox, 2, "benchbot report");
}

TEST(a_forks_failed_run_is_traced_to_its_pull_request)
{
    g_autoptr(Scene) scene = scene_new();
    scene_fork(scene);
    scene_after_run(scene, "failure");
    sandbox_expect(scene->sandbox, 3, "benchbot report");
    assert_int_equal(github_mock_count(scene->mock, "GET", "/pulls?state=open&head=eve:feature"), 1);
    assert_contains(scene_comment_text(scene), "the job failed");
}

TEST(a_cancelled_run_leaves_a_later_runs_comment_alone)
{
    g_autoptr(Scene) scene = scene_new();
    sandbox_expect(scene->sandbox, 3, "GITHUB_RUN_ID=101 benchbot gate && benchbot report --job-status cancelled");
    assert_contains(scene_comment_text(scene), "running");
}

TEST(shards_become_one_comment_that_names_a_missing_one)
{
    g_autoptr(Scene) scene = scene_new();
    scene_push(scene, "echo '  - {name: again, run: cat timings.json}' >> benchbot.yml");
    sandbox_sh(scene->sandbox, "for i in 1 2; do benchbot run --dry-run --shard $i/2 --json ../$i.json; done; "
                               "benchbot report ../1.json ../2.json");
    assert_output(scene, "unchanged", "4");
    sandbox_expect(scene->sandbox, 3, "benchbot report ../1.json");
    assert_contains(scene_comment_text(scene), "2/2");
}

TEST(a_platform_whose_job_failed_is_not_passed_over_in_silence)
{
    g_autoptr(Scene) scene = scene_new();
    sandbox_sh(scene->sandbox, "benchbot run --dry-run --platform arm --json ../arm.json && "
                               "benchbot report --job-status failure ../arm.json");
    assert_contains(scene_comment_text(scene), "some results may be missing");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_forks_report_is_posted_after_its_run),
        cmocka_unit_test(a_report_of_another_pull_request_commit_or_repository_is_refused),
        cmocka_unit_test(a_stranger_who_pushes_the_same_commit_cannot_post_to_the_pull_request),
        cmocka_unit_test(a_run_that_the_pull_request_has_left_behind_posts_nothing),
        cmocka_unit_test(a_report_never_chooses_where_it_is_posted),
        cmocka_unit_test(running_becomes_what_happened_when_no_report_comes),
        cmocka_unit_test(a_forks_failed_run_is_traced_to_its_pull_request),
        cmocka_unit_test(a_cancelled_run_leaves_a_later_runs_comment_alone),
        cmocka_unit_test(shards_become_one_comment_that_names_a_missing_one),
        cmocka_unit_test(a_platform_whose_job_failed_is_not_passed_over_in_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
