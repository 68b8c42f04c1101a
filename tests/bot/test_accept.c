/* /benchmark accept. */
#include "tests/support/scene.h"

#define RUN "benchbot run --fail-on regression"

static const char *last_text(const Scene *scene)
{
    return ((const MockComment *)scene->mock->comments->pdata[scene->mock->comments->len - 1])->body;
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
    assert_contains(scene_report_text(scene), "Intended? Comment `/benchmark accept all` with a reason.");
    comment(scene, "/benchmark accept a bounds check, @all <!-- x -->");
    assert_output(scene, "run", "false");
    assert_status(scene, "success");
    assert_contains(github_mock_last(scene->mock, "POST", "/statuses/")->target, scene->head);
    assert_contains(
        scene_report_text(scene),
        "### ☑️ 1 of 2 benchmarks is slower; accepted\n\n☑️ Accepted by `ada`: `sort` up to 52.0% worse. "
        "Reason: a bounds check, `@all` `<!\u200b--` x `-->`\n\n|");
    assert_contains(scene_report_text(scene), "| 🔴 | `sort` |");
    assert_lacks(scene_report_text(scene), "Intended?");
}

TEST(it_holds_across_pushes_up_to_its_size_and_for_that_benchmark_alone)
{
    g_autoptr(Scene) scene = regressed(150, 100);
    comment(scene, "/benchmark accept needed");
    scene_push_timings(scene, 151, 100);
    sandbox_sh(scene->sandbox, RUN " --json -");
    assert_contains(scene->sandbox->out, "\"accepted\":{\"by\":\"ada\",\"reason\":\"needed\",\"up_to\":0.52}");
    assert_contains(scene_report_text(scene), "; accepted\n\n☑️ Accepted by `ada`");
    assert_output(scene, "accepted", "1");
    push_and_run(scene, 100, 100, 0);
    push_and_run(scene, 160, 100, 1);
    assert_lacks(scene_report_text(scene), "Accepted by");
    push_and_run(scene, 140, 120, 1);
    assert_contains(scene_report_text(scene), "### 🔴 2 of 2 benchmarks are slower; 1 accepted\n");
    push_and_run(scene, 160, 100, 1);
    comment(scene, "/benchmark accept still needed");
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
        scene_report_text(scene),
        "slower; 1 accepted\n\n☑️ Accepted by `ada`: `sort` up to 52.0% worse. Reason: is safer now\n\n|");
    assert_contains(scene_report_text(scene), "Intended?");
    comment(scene, "/benchmark Accept “s.an” too");
    assert_status(scene, "success");
    assert_contains(scene_report_text(scene),
                    "### ☑️ 2 of 2 benchmarks are slower; accepted\n\n☑️ Accepted by `ada`: `s");
    assert_contains(scene_report_text(scene), "`scan` up to 52.0% worse. Reason: too\n");
}

TEST(only_a_writer_can_and_only_the_report_of_the_present_head)
{
    g_autoptr(Scene) scene = regressed(150, 100);
    scene->mock->permission = "read";
    comment(scene, "/benchmark accept all needed");
    scene->mock->permission = "write";
    scene_push_timings(scene, 900, 100);
    comment(scene, "/benchmark accept all needed");
    assert_contains(last_text(scene), "has changed since the last report");
    assert_status(scene, "none");
    comment(scene, "/benchmark");
    comment(scene, "/benchmark accept all needed");
    assert_contains(last_text(scene), "nothing to accept");
    assert_status(scene, "pending");
}

TEST(a_failure_stays_red)
{
    g_autoptr(Scene) scene = scene_new();
    scene_push(scene, "timings 150 100; echo '  - {name: broken, run: exit 1}' >>benchbot.yml");
    sandbox_expect(scene->sandbox, 3, RUN);
    comment(scene, "/benchmark accept all needed");
    assert_status(scene, "error");
    assert_contains(scene_report_text(scene), "### ❌");
}

TEST(neither_a_copy_of_the_comment_nor_a_saved_report_accepts_anything)
{
    g_autoptr(Scene) accepted = regressed(150, 100);
    comment(accepted, "/benchmark accept all needed");
    scene_push_timings(accepted, 150, 100);
    sandbox_sh(accepted->sandbox, RUN " --dry-run --json -");
    assert_contains(accepted->sandbox->out, "\"accepted\":{");

    g_autoptr(Scene) scene = scene_new();
    github_mock_add_comment(scene->mock, "eve", scene_report_text(accepted));
    scene_push_timings(scene, 150, 100);
    sandbox_expect(scene->sandbox, 1, RUN " --dry-run --json ../report.json");
    sandbox_expect(scene->sandbox, 1,
                   "sed -i 's/\"layout\":false/&,\"accepted\":{\"by\":\"ada\",\"up_to\":9}/' ../report.json; "
                   "benchbot report --fail-on regression ../report.json");
    assert_status(scene, "failure");
    assert_lacks(scene_report_text(scene), "Accepted");
}

TEST(a_merge_queue_follows_the_pull_request_that_it_adds)
{
    g_autoptr(Scene) scene = regressed(150, 100);
    for (int status = 1; status >= 0; status--) {
        scene_event(
            scene, "merge_group",
            "{'merge_group': {'head_sha': 'HEAD', 'base_sha': 'TARGET', 'head_ref': 'refs/heads/gh-readonly-queue/main/pr-7-TARGET'}}");
        sandbox_expect(scene->sandbox, status, RUN);
        comment(scene, "/benchmark accept all needed");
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

/* Writes a comment whose job starts only at deliver(). */
static void write_for_later(Scene *scene, const char *body, const char *name)
{
    scene->comment_id = github_mock_add_comment(scene->mock, "ada", body)->id;
    scene_comment(scene, body);
    sandbox_sh(scene->sandbox, "cp ../event.json ../%s.json", name);
}

static void deliver(Scene *scene, const char *name)
{
    sandbox_sh(scene->sandbox, "GITHUB_EVENT_NAME=issue_comment GITHUB_EVENT_PATH=../%s.json benchbot gate", name);
}

TEST(it_does_not_cover_a_later_push_even_when_that_only_edits_the_comment)
{
    g_autoptr(Scene) scene = regressed(110, 100);
    write_for_later(scene, "/benchmark accept it is fine", "early");
    push_and_run(scene, 1000, 100, 1);
    deliver(scene, "early");
    assert_status(scene, "failure");
    assert_contains(last_text(scene), "a new report came after your comment");
}

TEST(two_in_quick_succession_both_work)
{
    g_autoptr(Scene) scene = regressed(150, 150);
    write_for_later(scene, "/benchmark accept sort needed", "first");
    write_for_later(scene, "/benchmark accept scan needed", "second");
    deliver(scene, "second");
    deliver(scene, "first");
    assert_status(scene, "success");
}

TEST(running_its_job_again_accepts_nothing_more)
{
    g_autoptr(Scene) scene = regressed(150, 100);
    write_for_later(scene, "/benchmark accept all needed", "old");
    deliver(scene, "old");
    push_and_run(scene, 150, 150, 1);
    deliver(scene, "old");
    assert_status(scene, "failure");
    assert_contains(scene_report_text(scene), "### 🔴 2 of 2 benchmarks are slower; 1 accepted\n");
}

TEST(during_a_run_it_is_kept_and_the_status_waits)
{
    g_autoptr(Scene) scene = regressed(150, 100);
    sandbox_sh(scene->sandbox, "benchbot gate && cp ../event.json ../push.json");
    comment(scene, "/benchmark accept sort needed");
    assert_status(scene, "pending");
    assert_contains(last_text(scene), "waits for the run");
    sandbox_sh(scene->sandbox, "GITHUB_EVENT_NAME=pull_request GITHUB_EVENT_PATH=../push.json " RUN);
    assert_status(scene, "success");
}

TEST(help_gets_the_usage_and_accepts_nothing)
{
    g_autoptr(Scene) scene = regressed(150, 100);
    comment(scene, "/benchmark accept help");
    assert_contains(last_text(scene), "`/benchmark accept NAME REASON`");
    assert_status(scene, "failure");
}

/* In each fixture `sort` is accepted and `scan` is open, both at 150 ns. */
static Scene *scene_with_fixture(unsigned format)
{
    Scene *scene = scene_new();
    scene_push_timings(scene, 150, 150);
    g_autofree char *path = g_strdup_printf("tests/fixtures/comments/marker-%u.md", format);
    g_autofree char *body = source_file_read(path);
    memcpy(strstr(body, " commit=") + strlen(" commit="), scene->head, strlen(scene->head));
    github_mock_add_comment(scene->mock, MOCK_BOT, body);
    return scene;
}

enum { MARKER_FORMATS = 2 };

TEST(a_comment_of_each_format_takes_an_acceptance_and_keeps_its_report)
{
    for (unsigned format = 1; format <= MARKER_FORMATS; format++) {
        g_autoptr(Scene) scene = scene_with_fixture(format);
        comment(scene, "/benchmark accept scan too");
        assert_status(scene, "success");
        const char *text = ((const MockComment *)scene->mock->comments->pdata[0])->body;
        assert_contains(text, "### ☑️ 2 of 3 benchmarks are slower; accepted\n");
        assert_contains(text, "`sort` up to 52.0% worse. Reason: a bounds check\n");
        assert_contains(text, "| 🔴 | `scan` | 100.0 ns | 150.0 ns |");
        assert_contains(text, "</details>");
        assert_lacks(text, "Intended?");
    }
}

TEST(a_comment_of_each_format_outlasts_a_narrower_run_and_a_push)
{
    for (unsigned format = 1; format <= MARKER_FORMATS; format++) {
        g_autoptr(Scene) scene = scene_with_fixture(format);
        scene_comment(scene, "/benchmark filter=sort");
        sandbox_expect(scene->sandbox, 1, RUN);
        assert_status(scene, "failure");
        assert_contains(scene_comment_text(scene), "| 🔴 | `scan` |");
        push_and_run(scene, 151, 100, 0);
        assert_contains(scene_comment_text(scene), "Reason: a bounds check");
    }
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
        cmocka_unit_test(it_does_not_cover_a_later_push_even_when_that_only_edits_the_comment),
        cmocka_unit_test(two_in_quick_succession_both_work),
        cmocka_unit_test(running_its_job_again_accepts_nothing_more),
        cmocka_unit_test(during_a_run_it_is_kept_and_the_status_waits),
        cmocka_unit_test(help_gets_the_usage_and_accepts_nothing),
        cmocka_unit_test(a_comment_of_each_format_takes_an_acceptance_and_keeps_its_report),
        cmocka_unit_test(a_comment_of_each_format_outlasts_a_narrower_run_and_a_push),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
