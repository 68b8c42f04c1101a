/* /benchmark accept. */
#include "tests/support/scene.h"

#define RUN "benchbot run --fail-on regression"

static const char *report_text(const Scene *scene)
{
    for (unsigned i = scene->mock->comments->len; i-- > 0;) {
        const MockComment *comment = scene->mock->comments->pdata[i];
        if (g_str_has_prefix(comment->body, "### ") && g_str_equal(comment->author, MOCK_BOT))
            return comment->body;
    }
    fail_at(__FILE__, __LINE__, "there is no report");
}

static const char *last_text(const Scene *scene)
{
    return ((const MockComment *)scene->mock->comments->pdata[scene->mock->comments->len - 1])->body;
}

static void assert_status(const Scene *scene, const char *status)
{
    assert_contains(github_mock_last(scene->mock, "POST", "/statuses/")->body, status);
}

static void push_and_run(Scene *scene, unsigned sort_ns, unsigned scan_ns, int status)
{
    scene_push_timings(scene, sort_ns, scan_ns);
    sandbox_expect(scene->sandbox, status, RUN);
}

static Scene *regressed(unsigned sort_ns, unsigned scan_ns)
{
    Scene *scene = scene_new();
    push_and_run(scene, sort_ns, scan_ns, 1);
    return scene;
}

static void comment(Scene *scene, const char *body)
{
    scene->comment_id = github_mock_add_comment(scene->mock, "ada", body)->id;
    scene_comment(scene, body);
    sandbox_sh(scene->sandbox, "benchbot gate");
}

TEST(it_turns_the_status_green_without_measuring_and_keeps_the_row)
{
    g_autoptr(Scene) scene = regressed(150, 100);
    assert_contains(report_text(scene), "Intended? Comment `/benchmark accept` with a reason.");
    comment(scene, "/benchmark accept a bounds check, @all <!-- x -->");
    assert_output(scene, "run", "false");
    assert_status(scene, "success");
    assert_contains(github_mock_last(scene->mock, "POST", "/statuses/")->target, scene->head);
    assert_contains(
        report_text(scene),
        "### ☑️ 1 of 2 benchmarks is slower; accepted\n\n☑️ Accepted by `ada`: `sort` up to 52.0% worse. "
        "Reason: a bounds check, `@all` `<!\u200b--` x `-->`\n\n|");
    assert_contains(report_text(scene), "| 🔴 | `sort` |");
    assert_lacks(report_text(scene), "Intended?");
}

TEST(it_holds_across_pushes_up_to_its_size_and_for_that_benchmark_alone)
{
    g_autoptr(Scene) scene = regressed(150, 100);
    comment(scene, "/benchmark accept needed");
    scene_push_timings(scene, 151, 100);
    sandbox_sh(scene->sandbox, RUN " --json -");
    assert_contains(scene->sandbox->out, "\"accepted\":{\"by\":\"ada\",\"reason\":\"needed\",\"up_to\":0.52}");
    assert_contains(report_text(scene), "; accepted\n\n☑️ Accepted by `ada`");
    assert_output(scene, "accepted", "1");
    push_and_run(scene, 100, 100, 0);
    push_and_run(scene, 160, 100, 1);
    assert_lacks(report_text(scene), "Accepted by");
    push_and_run(scene, 140, 120, 1);
    assert_contains(report_text(scene), "### 🔴 2 of 2 benchmarks are slower; 1 accepted\n");
    push_and_run(scene, 160, 100, 1);
    comment(scene, "/benchmark accept");
    push_and_run(scene, 161, 100, 0);
}

TEST(a_pattern_accepts_a_part_and_a_mistyped_one_nothing)
{
    g_autoptr(Scene) scene = regressed(150, 150);
    comment(scene, "/benchmark accept ^srot needed");
    assert_contains(last_text(scene), "Nothing was accepted");
    comment(scene, "/benchmark accept sort is safer now");
    assert_status(scene, "failure");
    assert_contains(
        report_text(scene),
        "slower; 1 accepted\n\n☑️ Accepted by `ada`: `sort` up to 52.0% worse. Reason: is safer now\n\n|");
    assert_contains(report_text(scene), "Intended?");
    comment(scene, "/benchmark accept `s.an`");
    assert_status(scene, "success");
    assert_contains(
        report_text(scene),
        "### ☑️ 2 of 2 benchmarks are slower; accepted\n\n☑️ Accepted by `ada`: `sort` up to 52.0% worse. Reason: is safer now\n\n☑️ Accepted by `ada`: `scan`");
}

TEST(only_a_writer_can_and_only_the_report_of_the_present_head)
{
    g_autoptr(Scene) scene = regressed(150, 100);
    scene->mock->permission = "read";
    comment(scene, "/benchmark accept");
    scene->mock->permission = "write";
    scene_push_timings(scene, 900, 100);
    comment(scene, "/benchmark accept");
    assert_contains(last_text(scene), "has changed since the last report");
    assert_status(scene, "failure");
    comment(scene, "/benchmark");
    comment(scene, "/benchmark accept");
    assert_contains(last_text(scene), "nothing to accept");
    assert_status(scene, "pending");
}

TEST(a_failure_stays_red)
{
    g_autoptr(Scene) scene = scene_new();
    scene_push(scene, "timings 150 100; echo '  - {name: broken, run: exit 1}' >>benchbot.yml");
    sandbox_expect(scene->sandbox, 3, RUN);
    comment(scene, "/benchmark accept");
    assert_status(scene, "error");
    assert_contains(report_text(scene), "### ❌");
}

TEST(neither_a_copy_of_the_comment_nor_a_saved_report_accepts_anything)
{
    g_autoptr(Scene) accepted = regressed(150, 100);
    comment(accepted, "/benchmark accept");
    scene_push_timings(accepted, 150, 100);
    sandbox_sh(accepted->sandbox, RUN " --dry-run --json -");
    assert_contains(accepted->sandbox->out, "\"accepted\":{");

    g_autoptr(Scene) scene = scene_new();
    github_mock_add_comment(scene->mock, "eve", report_text(accepted));
    scene_push_timings(scene, 150, 100);
    sandbox_expect(scene->sandbox, 1, RUN " --dry-run --json ../report.json");
    sandbox_expect(scene->sandbox, 1,
                   "sed -i 's/\"layout\":false/&,\"accepted\":{\"by\":\"ada\",\"up_to\":9}/' ../report.json; "
                   "benchbot report --fail-on regression ../report.json");
    assert_status(scene, "failure");
    assert_lacks(report_text(scene), "Accepted");
}

TEST(a_merge_queue_follows_the_pull_request_that_it_adds)
{
    g_autoptr(Scene) scene = regressed(150, 100);
    for (int status = 1; status >= 0; status--) {
        scene_event(
            scene, "merge_group",
            "{'merge_group': {'head_sha': 'HEAD', 'base_sha': 'TARGET', 'head_ref': 'refs/heads/gh-readonly-queue/main/pr-7-TARGET'}}");
        sandbox_expect(scene->sandbox, status, RUN);
        comment(scene, "/benchmark accept");
    }
}

TEST(a_suite_of_that_name_keeps_it)
{
    g_autoptr(Scene) scene = scene_new();
    sandbox_sh(scene->sandbox, "echo '  - {name: accept, run: cat timings.json}' >>benchbot.yml");
    comment(scene, "/benchmark accept");
    g_autofree char *arguments = scene_output(scene, "args");
    assert_contains(arguments, "--suite='accept'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_turns_the_status_green_without_measuring_and_keeps_the_row),
        cmocka_unit_test(it_holds_across_pushes_up_to_its_size_and_for_that_benchmark_alone),
        cmocka_unit_test(a_pattern_accepts_a_part_and_a_mistyped_one_nothing),
        cmocka_unit_test(only_a_writer_can_and_only_the_report_of_the_present_head),
        cmocka_unit_test(a_failure_stays_red),
        cmocka_unit_test(neither_a_copy_of_the_comment_nor_a_saved_report_accepts_anything),
        cmocka_unit_test(a_merge_queue_follows_the_pull_request_that_it_adds),
        cmocka_unit_test(a_suite_of_that_name_keeps_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
