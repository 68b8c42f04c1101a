/* The life of the one comment, its commit status and the job summary. */
#include "tests/support/scene.h"

#define STATUSES "/statuses/"

static void run_as(Scene *scene, const char *run_id)
{
    sandbox_setenv(scene->sandbox, "GITHUB_RUN_ID", run_id);
    sandbox_sh(scene->sandbox, "benchbot run");
}

static gint64 comment_id(const Scene *scene)
{
    return github_mock_only_comment(scene->mock)->id;
}

static void assert_about(const Scene *scene, const char *commit)
{
    g_autofree char *shown = g_strndup(commit, 7);
    assert_contains(scene_comment_text(scene), shown);
}

TEST(it_says_running_with_a_link_and_then_becomes_the_report)
{
    g_autoptr(Scene) scene = scene_new();
    sandbox_sh(scene->sandbox, "benchbot run --markdown ../comment.md --json ../report.json");
    const char *first = github_mock_last(scene->mock, "POST", MOCK_COMMENTS)->body;
    assert_contains(first, "running");
    assert_contains(first, "/octo/demo/actions/runs/100");
    g_autofree char *written = sandbox_read(scene->sandbox, "../comment.md");
    assert_string_equal(scene_comment_text(scene), written);

    const ServedRequest *status = github_mock_last(scene->mock, "POST", STATUSES);
    assert_int_equal(github_mock_count(scene->mock, "POST", STATUSES), 2);
    assert_contains(status->target, scene->head);
    assert_contains(status->body, "\"state\":\"success\"");
    g_autofree char *summary = sandbox_read(scene->sandbox, "../summary");
    assert_contains(summary, "`sort`");
    assert_lacks(scene->sandbox->err, MOCK_TOKEN);
}

TEST(the_verdict_reaches_the_outputs_and_the_status)
{
    g_autoptr(Scene) scene = scene_new();
    scene_push_timings(scene, 400, 100);
    sandbox_expect(scene->sandbox, 1, "benchbot run --fail-on regression --json report.json");
    assert_output(scene, "verdict", "regressed");
    assert_output(scene, "regressed", "1");
    assert_output(scene, "unchanged", "1");
    assert_output(scene, "geomean", "0.5");
    g_autofree char *json = g_build_filename(scene->sandbox->work, "report.json", NULL);
    assert_output(scene, "json", json);
    g_autofree char *url = scene_output(scene, "comment-url");
    assert_contains(url, "#issuecomment-5000000002");
    assert_contains(github_mock_last(scene->mock, "POST", STATUSES)->body, "\"state\":\"failure\"");
}

TEST(only_a_new_regression_posts_afresh)
{
    static const struct {
        unsigned sort_ns, scan_ns;
        bool is_afresh;
    } pushes[] = { { 50, 100, false }, { 200, 100, true },  { 300, 100, false },
                   { 300, 200, true }, { 100, 200, false }, { 200, 200, true } };
    g_autoptr(Scene) scene = scene_new();
    run_as(scene, "100");
    for (size_t i = 0; i < G_N_ELEMENTS(pushes); i++) {
        gint64 before = comment_id(scene);
        scene_push_timings(scene, pushes[i].sort_ns, pushes[i].scan_ns);
        run_as(scene, "100");
        assert_int_equal(comment_id(scene) != before, pushes[i].is_afresh);
        assert_about(scene, scene->head);
    }
}

TEST(it_is_found_on_any_page_and_copies_by_others_are_left_alone)
{
    g_autoptr(Scene) scene = scene_new();
    GitHubMock *mock = scene->mock;
    for (unsigned i = 0; i < 120; i++)
        github_mock_add_comment(mock, NULL, "text");
    run_as(scene, "100");
    const MockComment *ours = mock->comments->pdata[120];
    const MockComment *copy = github_mock_add_comment(mock, "eve", ours->body);
    g_autofree char *before = g_strdup(ours->body);

    scene_push_timings(scene, 50, 100);
    run_as(scene, "101");
    require(mock->comments->len == 122);
    assert_contains(ours->body, "1 of 2 benchmarks is faster");
    assert_string_equal(copy->body, before);
}

TEST(a_person_whose_token_it_uses_may_quote_it)
{
    g_autoptr(Scene) scene = scene_new();
    scene->mock->login = scene->mock->poster = "ada";
    run_as(scene, "100");
    g_autoptr(GString) quote = g_string_new(scene_comment_text(scene));
    g_string_replace(g_string_prepend(quote, "> "), "\n", "\n> ", 0);
    const MockComment *reply = github_mock_add_comment(scene->mock, "ada", quote->str);
    run_as(scene, "101");
    require(scene->mock->comments->len == 2);
    assert_string_equal(reply->body, quote->str);
}

TEST(an_app_that_cannot_ask_its_login_still_keeps_one_comment)
{
    g_autoptr(Scene) scene = scene_new();
    scene->mock->poster = "perf[bot]";
    run_as(scene, "100");
    run_as(scene, "101");
    gint64 before = comment_id(scene);
    sandbox_sh(scene->sandbox, "benchbot run --author 'perf[bot]'");
    assert_int_equal(comment_id(scene), before);
}

TEST(twins_from_jobs_that_raced_become_one)
{
    g_autoptr(Scene) scene = scene_new();
    run_as(scene, "100");
    github_mock_add_comment(scene->mock, MOCK_BOT, scene_comment_text(scene));
    run_as(scene, "101");
    assert_contains(scene_comment_text(scene), "runs/101");
}

TEST(a_comment_that_is_deleted_meanwhile_is_posted_again)
{
    g_autoptr(Scene) scene = scene_new();
    github_mock_fault(scene->mock, (Fault){ "PATCH", "/issues/comments/", .status = 404 });
    run_as(scene, "100");
    assert_contains(scene_comment_text(scene), "`sort`");
}

TEST(each_id_has_its_own_comment_and_status)
{
    g_autoptr(Scene) scene = scene_new();
    sandbox_sh(scene->sandbox, "benchbot run && benchbot run --id 'gpu -->' && benchbot run --id 'gpu -->' && "
                               "benchbot run --id gpu");
    require(scene->mock->comments->len == 3);
    assert_contains(((MockComment *)scene->mock->comments->pdata[2])->body, "Job `gpu`");
    assert_contains(github_mock_last(scene->mock, "POST", STATUSES)->body, "\"context\":\"benchbot/gpu\"");
}

TEST(a_run_for_an_old_commit_never_replaces_a_newer_report)
{
    g_autoptr(Scene) scene = scene_new();
    scene_push_timings(scene, 200, 100);
    sandbox_sh(scene->sandbox, "cp ../event.json ../old.json");
    scene_push_timings(scene, 100, 100);
    run_as(scene, "101");
    g_autofree char *newer = g_strdup(scene_comment_text(scene));

    sandbox_sh(scene->sandbox, "GITHUB_EVENT_PATH=../old.json GITHUB_RUN_ID= benchbot run");
    assert_string_equal(scene_comment_text(scene), newer);
    /* Once neither is the head, the order of the runs tells. */
    scene_push_timings(scene, 100, 100);
    sandbox_sh(scene->sandbox, "GITHUB_EVENT_PATH=../old.json GITHUB_RUN_ID=100 benchbot run");
    assert_string_equal(scene_comment_text(scene), newer);
}

TEST(on_change_is_silent_until_there_is_news_and_then_stays_true)
{
    g_autoptr(Scene) scene = scene_new();
    sandbox_sh(scene->sandbox, "benchbot run --comment on-change");
    assert_int_equal(scene->mock->comments->len, 0);
    scene_push_timings(scene, 200, 100);
    sandbox_sh(scene->sandbox, "benchbot run --comment on-change");
    assert_contains(scene_comment_text(scene), "1 of 2 benchmarks is slower");
    scene_push_timings(scene, 100, 100);
    sandbox_sh(scene->sandbox, "benchbot run --comment on-change");
    assert_lacks(scene_comment_text(scene), "1 of 2 benchmarks is slower");
}

TEST(never_leaves_only_the_status)
{
    g_autoptr(Scene) scene = scene_new();
    scene_push(scene, "timings 200 100; echo 'comment: never' >> benchbot.yml");
    run_as(scene, "100");
    assert_int_equal(github_mock_count(scene->mock, NULL, ""), github_mock_count(scene->mock, "POST", STATUSES));
    assert_contains(github_mock_last(scene->mock, "POST", STATUSES)->body, "1 of 2 benchmarks is slower");
}

TEST(a_job_that_fails_says_why_as_plain_text)
{
    g_autoptr(Scene) scene = scene_new();
    scene_push(scene, "echo '\"``` @eve\": 1' >> benchbot.yml");
    sandbox_expect(scene->sandbox, 2, "benchbot run --comment never");
    assert_int_equal(scene->mock->comments->len, 0);
    sandbox_expect(scene->sandbox, 2, "benchbot run");
    assert_contains(scene_comment_text(scene), "the job failed\n\n````text\nbenchbot.yml:6:1: unknown key '``` @eve'");
    assert_contains(github_mock_last(scene->mock, "POST", STATUSES)->body, "\"state\":\"error\"");
}

TEST(a_job_that_is_cancelled_says_so)
{
    g_autoptr(Scene) scene = scene_new();
    sandbox_expect(scene->sandbox, 143,
                   "benchbot run --build 'touch \"$ROOT/started\"; sleep 60' & "
                   "until [ -e ../started ]; do sleep 0.02; done; kill $!; wait $!");
    assert_contains(scene_comment_text(scene), "cancelled");
    assert_contains(github_mock_last(scene->mock, "POST", STATUSES)->body, "\"state\":\"error\"");
}

TEST(with_a_read_only_token_the_report_reaches_the_summary_and_the_job_passes)
{
    g_autoptr(Scene) scene = scene_new();
    scene->mock->read_only = true;
    run_as(scene, "100");
    assert_contains(scene->sandbox->err, "'pull-requests: write'");
    assert_contains(scene->sandbox->err, "'statuses: write'");
    g_autofree char *summary = sandbox_read(scene->sandbox, "../summary");
    assert_contains(summary, "`sort`");

    /* With no summary either, it has reached nobody. */
    scene_event(scene, NULL, "");
    sandbox_expect(scene->sandbox, 3, "benchbot run --pr 7");
}

TEST(faults_are_retried_without_a_duplicate)
{
    g_autoptr(Scene) scene = scene_new();
    const char *at_once = "Retry-After: 0\r\n";
    github_mock_fault(scene->mock, (Fault){ "GET", MOCK_COMMENTS, 403, at_once, .times = 2 });
    github_mock_fault(scene->mock, (Fault){ "POST", MOCK_COMMENTS, 504, at_once, .takes_effect = true });
    github_mock_fault(scene->mock, (Fault){ "PATCH", "/issues/comments/", 500, at_once, .times = 3 });
    run_as(scene, "100");
    assert_contains(scene_comment_text(scene), "`sort`");
    assert_int_equal(github_mock_count(scene->mock, "POST", MOCK_COMMENTS), 1);
}

TEST(when_posting_fails_the_report_is_still_printed_and_the_token_is_not)
{
    g_autoptr(Scene) scene = scene_new();
    github_mock_fault(scene->mock, (Fault){ "POST", MOCK_COMMENTS, 500, "Retry-After: 0\r\n",
                                            "{\"message\": \"who is " MOCK_TOKEN "?\"}", .times = 99 });
    sandbox_expect(scene->sandbox, 3, "benchbot run");
    assert_contains(scene->sandbox->out, "sort");
    assert_contains(scene->sandbox->err,
                    "cannot comment on pull request 7: GitHub answered 500 (who is ***GITHUB_TOKEN***?)");
}

TEST(a_signal_cuts_a_wait_short)
{
    g_autoptr(Scene) scene = scene_new();
    github_mock_fault(scene->mock, (Fault){ "GET", MOCK_COMMENTS, 429, "Retry-After: 299\r\n", .times = 99 });
    sandbox_expect(scene->sandbox, 143,
                   "touch ../log; timeout -s KILL 60 benchbot run 2> ../log & "
                   "until grep -q 'again in 299 s' ../log; do sleep 0.02; done; kill $!; wait $!");
}

TEST(a_dry_run_needs_no_token_and_writes_nothing)
{
    g_autoptr(Scene) scene = scene_new();
    sandbox_setenv(scene->sandbox, "GITHUB_TOKEN", NULL);
    sandbox_expect(scene->sandbox, 2, "benchbot run");
    assert_contains(scene->sandbox->err, "needs GITHUB_TOKEN");
    sandbox_sh(scene->sandbox, "benchbot run --dry-run");
    assert_int_equal(github_mock_count(scene->mock, NULL, ""), 0);
    assert_output(scene, "verdict", "unchanged");
}

TEST(by_hand_the_report_is_the_only_comment_sent)
{
    g_autoptr(Scene) scene = scene_new();
    scene_push_timings(scene, 200, 100);
    scene_event(scene, NULL, "");
    sandbox_sh(scene->sandbox, "benchbot run --pr 7 && benchbot run --pr 7");
    assert_int_equal(github_mock_count(scene->mock, "POST", MOCK_COMMENTS), 1);
    assert_int_equal(github_mock_count(scene->mock, "PATCH", ""), 1);
    assert_about(scene, scene->head);
}

TEST(a_proxy_is_used)
{
    g_autoptr(Scene) scene = scene_new();
    g_autoptr(GitHubMock) proxy = github_mock_new();
    sandbox_setenv(scene->sandbox, "http_proxy", http_server_url(proxy->server));
    run_as(scene, "100");
    assert_contains(github_mock_only_comment(proxy)->body, "`sort`");
    assert_int_equal(scene->mock->requests->len, 0);
}

/* The gate has said "running" about a regression, whose report is in ../saved.json. */
static Scene *scene_running(void)
{
    Scene *scene = scene_new();
    scene_push_timings(scene, 200, 100);
    sandbox_sh(scene->sandbox, "benchbot gate && benchbot run --dry-run --json ../saved.json");
    assert_contains(scene_comment_text(scene), "running");
    return scene;
}

TEST(a_refused_report_never_leaves_running)
{
    static const struct {
        int status;
        unsigned posts, edits; /* how many are refused */
        int exit_code;
        const char *shown; /* NULL: no comment is left */
    } cases[] = {
        { 403, 99, 0, 0, "### 🔴 1 of 2 benchmarks is slower" },
        { 422, 1, 1, 3, "could not be posted\n\n```text\n1 of 2 benchmarks is slower" },
        { 422, 1, 99, 3, "GitHub answered 422" },
        { 403, 1, 1, 0, "The full report is in the job's summary" },
        { 502, 4, 4, 3, "could not be posted" },
        { 422, 99, 99, 3, NULL },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Scene) scene = scene_running();
        const char *at_once = cases[i].status >= 500 ? "Retry-After: 0\r\n" : NULL;
        github_mock_fault(scene->mock,
                          (Fault){ "POST", MOCK_COMMENTS, cases[i].status, at_once, .times = cases[i].posts });
        if (cases[i].edits)
            github_mock_fault(scene->mock, (Fault){ "PATCH", "/issues/comments/", cases[i].status, at_once,
                                                    .times = cases[i].edits });
        sandbox_expect(scene->sandbox, cases[i].exit_code, "benchbot report ../saved.json");
        if (cases[i].shown)
            assert_contains(scene_comment_text(scene), cases[i].shown);
        else
            assert_int_equal(scene->mock->comments->len, 0);
        assert_lacks(github_mock_last(scene->mock, "POST", STATUSES)->body, "pending");
    }
}

TEST(a_finished_report_is_not_removed_when_the_next_is_refused)
{
    g_autoptr(Scene) scene = scene_running();
    sandbox_sh(scene->sandbox, "benchbot report ../saved.json");
    github_mock_fault(scene->mock, (Fault){ "POST", MOCK_COMMENTS, 422, .times = 99 });
    github_mock_fault(scene->mock, (Fault){ "PATCH", "/issues/comments/", 422, .times = 99 });
    sandbox_expect(scene->sandbox, 3, "benchbot report ../saved.json");
    assert_contains(scene_comment_text(scene), "`sort`");
}

TEST(a_refused_status_is_set_without_its_description)
{
    g_autoptr(Scene) scene = scene_running();
    github_mock_fault(scene->mock, (Fault){ "POST", STATUSES, .status = 422 });
    sandbox_expect(scene->sandbox, 1, "benchbot report --fail-on regression ../saved.json");
    assert_contains(github_mock_last(scene->mock, "POST", STATUSES)->body,
                    "\"description\":\"Finished\",\"state\":\"failure\"");
}

TEST(a_mistake_in_the_reporting_jobs_own_settings_ends_running)
{
    g_autoptr(Scene) scene = scene_running();
    sandbox_expect(scene->sandbox, 2, "benchbot report --job-status success --fail-on always ../saved.json");
    assert_contains(scene_comment_text(scene), "the job failed");
    assert_contains(github_mock_last(scene->mock, "POST", STATUSES)->body, "\"state\":\"error\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_says_running_with_a_link_and_then_becomes_the_report),
        cmocka_unit_test(the_verdict_reaches_the_outputs_and_the_status),
        cmocka_unit_test(only_a_new_regression_posts_afresh),
        cmocka_unit_test(it_is_found_on_any_page_and_copies_by_others_are_left_alone),
        cmocka_unit_test(a_person_whose_token_it_uses_may_quote_it),
        cmocka_unit_test(an_app_that_cannot_ask_its_login_still_keeps_one_comment),
        cmocka_unit_test(twins_from_jobs_that_raced_become_one),
        cmocka_unit_test(a_comment_that_is_deleted_meanwhile_is_posted_again),
        cmocka_unit_test(each_id_has_its_own_comment_and_status),
        cmocka_unit_test(a_run_for_an_old_commit_never_replaces_a_newer_report),
        cmocka_unit_test(on_change_is_silent_until_there_is_news_and_then_stays_true),
        cmocka_unit_test(never_leaves_only_the_status),
        cmocka_unit_test(a_job_that_fails_says_why_as_plain_text),
        cmocka_unit_test(a_job_that_is_cancelled_says_so),
        cmocka_unit_test(with_a_read_only_token_the_report_reaches_the_summary_and_the_job_passes),
        cmocka_unit_test(faults_are_retried_without_a_duplicate),
        cmocka_unit_test(when_posting_fails_the_report_is_still_printed_and_the_token_is_not),
        cmocka_unit_test(a_signal_cuts_a_wait_short),
        cmocka_unit_test(a_dry_run_needs_no_token_and_writes_nothing),
        cmocka_unit_test(by_hand_the_report_is_the_only_comment_sent),
        cmocka_unit_test(a_proxy_is_used),
        cmocka_unit_test(a_refused_report_never_leaves_running),
        cmocka_unit_test(a_finished_report_is_not_removed_when_the_next_is_refused),
        cmocka_unit_test(a_refused_status_is_set_without_its_description),
        cmocka_unit_test(a_mistake_in_the_reporting_jobs_own_settings_ends_running),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
