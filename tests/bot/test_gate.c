/* Which events may start a run, through `gate` and through `run` itself. */
#include "tests/support/scene.h"

#define LEAVE_A_TRACE "--build 'touch \"$ROOT/ran\"'"

static const char *const gated[] = { "gate", "run " LEAVE_A_TRACE };

/* Both commands exit with `status`, and no code of the pull request runs. */
static void expect_no_run(Scene *scene, int status)
{
    for (size_t i = 0; i < G_N_ELEMENTS(gated); i++)
        sandbox_expect(scene->sandbox, status, "benchbot %s; code=$?; test ! -e ../ran && exit $code", gated[i]);
    g_autofree char *run = scene_output(scene, "run");
    assert_int_not_equal(g_strcmp0(run, "true"), 0);
}

static const char *last_reply(const Scene *scene)
{
    require(scene->mock->comments->len > 0);
    return ((MockComment *)scene->mock->comments->pdata[scene->mock->comments->len - 1])->body;
}

static void comment_with_commit(Scene *scene, const char *words, const char *commit, int digits)
{
    g_autofree char *body = g_strdup_printf("/benchmark %s %.*s", words, digits, commit);
    scene_comment(scene, body);
}

TEST(a_writers_comment_gets_a_reaction_and_pinned_arguments)
{
    g_autoptr(Scene) scene = scene_new();
    scene_comment(scene, "/benchmark fixed filter=^so rounds=3\r\nThanks!");
    sandbox_sh(scene->sandbox, "benchbot gate");
    assert_contains(github_mock_last(scene->mock, "GET", "/collaborators/")->target, "/ada/permission");
    assert_contains(github_mock_last(scene->mock, "POST", "/issues/comments/42/reactions")->body, "eyes");
    assert_contains(scene_comment_text(scene), "running");
    assert_output(scene, "run", "true");
    assert_output(scene, "pr", "7");
    assert_output(scene, "head", scene->head);
    assert_output(scene, "base", scene->target);
    g_autofree char *args =
        g_strdup_printf("--pr=7 --head=%s --suite='fixed' --filter='^so' --rounds='3'", scene->head);
    assert_output(scene, "args", args);
}

TEST(run_measures_the_pull_request_as_the_comment_asks)
{
    g_autoptr(Scene) scene = scene_new();
    scene_push_timings(scene, 200, 300);
    scene_comment(scene, "/benchmark filter=sort|$(touch${IFS}$ROOT/ran)");
    sandbox_sh(scene->sandbox, "benchbot run --comment on-change && test ! -e ../ran");
    assert_contains(scene_comment_text(scene), "`sort`");
    assert_lacks(scene_comment_text(scene), "`scan`");
    assert_output(scene, "geomean", "0.5");
}

TEST(other_comments_do_nothing_at_all)
{
    static const char *const payloads[] = {
        "{'action': 'created', 'issue': {'number': 7, 'pull_request': {}}, 'comment': {'body': 'LGTM', 'user': {'login': 'ada'}}}",
        "{'action': 'edited', 'issue': {'number': 7, 'pull_request': {}}, 'comment': {'body': '/benchmark', 'user': {'login': 'ada'}}}",
        "{'action': 'created', 'issue': {'number': 7}, 'comment': {'body': '/benchmark', 'user': {'login': 'ada'}}}",
        "{'action': 'created', 'issue': {'number': 7, 'pull_request': {}}, 'comment': {'body': '/benchmark', 'user': null}}",
    };
    g_autoptr(Scene) scene = scene_new();
    for (size_t i = 0; i < G_N_ELEMENTS(payloads); i++) {
        scene_event(scene, "issue_comment", payloads[i]);
        expect_no_run(scene, 0);
        assert_output(scene, "run", "false");
    }
    assert_int_equal(scene->mock->requests->len, 0);
}

TEST(without_write_access_nothing_starts_and_nothing_is_said)
{
    g_autoptr(Scene) scene = scene_new();
    scene_comment(scene, "/benchmark");
    scene->mock->permission = "read";
    expect_no_run(scene, 0);
    scene->mock->permission = NULL;
    expect_no_run(scene, 0);
    github_mock_fault(scene->mock, (Fault){ "GET", "/permission", 500, "Retry-After: 0\r\n", .times = 99 });
    expect_no_run(scene, 3);
    assert_int_equal(github_mock_count(scene->mock, NULL, ""), 0);
}

TEST(nothing_starts_when_the_pull_request_cannot_be_looked_up)
{
    g_autoptr(Scene) scene = scene_new();
    scene_comment(scene, "/benchmark");
    g_clear_pointer(&scene->mock->pull, g_free);
    expect_no_run(scene, 3);
}

TEST(help_and_mistakes_are_answered_with_the_usage)
{
    g_autoptr(Scene) scene = scene_new();
    scene_comment(scene, "/benchmark help");
    expect_no_run(scene, 0);
    assert_contains(last_reply(scene), "[filter=REGEX]");
    scene_comment(scene, "/benchmark ronuds=@eve");
    expect_no_run(scene, 0);
    assert_contains(last_reply(scene), "```text\nunknown setting 'ronuds'; did you mean 'rounds'?\n```");
    assert_contains(last_reply(scene), "[filter=REGEX]");
}

TEST(a_closed_pull_request_is_not_measured)
{
    g_autoptr(Scene) scene = scene_new();
    g_autofree char *open = scene->mock->pull;
    g_auto(GStrv) parts = g_strsplit(open, "open", 2);
    scene->mock->pull = g_strjoinv("closed", parts);
    scene_comment(scene, "/benchmark");
    expect_no_run(scene, 0);
    assert_contains(last_reply(scene), "closed");
}

TEST(a_fork_needs_its_head_named_in_full_and_gets_the_line_to_paste)
{
    g_autoptr(Scene) scene = scene_new();
    scene_fork(scene);
    g_autofree char *reviewed = g_strdup(scene->head);
    scene_push(scene, "echo sneaked in > notes");
    g_autofree char *line = g_strdup_printf("\n/benchmark fixed rounds=3 %s\n", scene->head);
    const struct {
        const char *commit;
        int digits;
    } attempts[] = { { "", 0 }, { scene->head, 12 }, { reviewed, 40 } };
    for (size_t i = 0; i < G_N_ELEMENTS(attempts); i++) {
        g_ptr_array_set_size(scene->mock->comments, 0);
        comment_with_commit(scene, "fixed rounds=3", attempts[i].commit, attempts[i].digits);
        expect_no_run(scene, 0);
        assert_contains(last_reply(scene), line);
    }
}

TEST(a_forks_named_commit_runs_only_in_a_dry_run)
{
    g_autoptr(Scene) scene = scene_new();
    scene_fork(scene);
    comment_with_commit(scene, "", scene->head, 40);
    sandbox_sh(scene->sandbox, "benchbot gate");
    assert_output(scene, "head", scene->head);
    sandbox_expect(scene->sandbox, 2, "benchbot run " LEAVE_A_TRACE);
    assert_contains(last_reply(scene), "--dry-run");
    sandbox_expect(scene->sandbox, 2, "benchbot run --dry-run --head %s " LEAVE_A_TRACE, scene->target);
    sandbox_sh(scene->sandbox, "test ! -e ../ran && benchbot run --dry-run " LEAVE_A_TRACE " && test -e ../ran");
}

TEST(a_fork_never_runs_beside_secrets)
{
    g_autoptr(Scene) scene = scene_new();
    scene_fork(scene);
    scene_event(scene, "pull_request_target", "{'pull_request': PULL}");
    expect_no_run(scene, 2);
    sandbox_expect(scene->sandbox, 2, "benchbot run --dry-run");
    assert_contains(scene->sandbox->err, "never run under pull_request_target");
    scene_after_run(scene, "success");
    expect_no_run(scene, 2);
    sandbox_expect(scene->sandbox, 2, "benchbot run --dry-run --pr 7");
    scene_event(scene, "pull_request_review", "{'pull_request': PULL}");
    sandbox_expect(scene->sandbox, 2, "benchbot run");
    scene_event(scene, NULL, "");
    sandbox_expect(scene->sandbox, 2, "benchbot run --pr 7");
    assert_int_equal(github_mock_count(scene->mock, NULL, ""), 0);
}

TEST(the_repositorys_own_branches_run_under_any_event)
{
    g_autoptr(Scene) scene = scene_new();
    scene_event(scene, "pull_request_target", "{'pull_request': PULL}");
    sandbox_sh(scene->sandbox, "benchbot run");
    assert_output(scene, "verdict", "unchanged");
    scene_after_run(scene, "success");
    sandbox_sh(scene->sandbox, "benchbot run");
    assert_contains(scene_comment_text(scene), "runs/900");
}

TEST(a_dispatch_takes_a_pull_request_and_words)
{
    g_autoptr(Scene) scene = scene_new();
    scene_event(scene, "workflow_dispatch", "{'inputs': {'pr': '7', 'args': 'filter=scan'}}");
    sandbox_sh(scene->sandbox, "benchbot run");
    assert_lacks(scene_comment_text(scene), "`sort`");
    scene_event(scene, "workflow_dispatch", "{'inputs': {'pr': '7', 'args': '--build=id'}}");
    expect_no_run(scene, 2);

    scene_fork(scene);
    scene_event(scene, "workflow_dispatch", "{'inputs': {'pr': '7'}}");
    expect_no_run(scene, 2);
    scene_event(scene, "workflow_dispatch", "{'inputs': {'pr': '7', 'args': 'HEAD'}}");
    sandbox_sh(scene->sandbox, "benchbot gate");
    assert_output(scene, "head", scene->head);
}

TEST(only_trusted_events_store)
{
    static const char *const untrusted[][2] = {
        { "pull_request", "{'pull_request': PULL}" },
        { "workflow_dispatch", "{'inputs': {'pr': 7}}" },
        { "merge_group", "{'merge_group': {'head_sha': 'HEAD', 'base_sha': 'TARGET'}}" },
        { "workflow_run", "{'workflow_run': {'event': 'issues'}}" },
    };
    g_autoptr(Scene) scene = scene_new();
    for (size_t i = 0; i < G_N_ELEMENTS(untrusted); i++) {
        scene_event(scene, untrusted[i][0], untrusted[i][1]);
        sandbox_expect(scene->sandbox, 2, "benchbot run --save main --store ../store");
        assert_contains(scene->sandbox->err, "cannot use --save");
    }
    scene_event(scene, "push", "{}");
    sandbox_sh(scene->sandbox, "test ! -e ../store && benchbot run --save main --store ../store && test -e ../store");
    assert_int_equal(github_mock_count(scene->mock, NULL, ""), 0);
}

TEST(a_broken_environment_is_named)
{
    static const char *const cases[][2] = {
        { "GITHUB_EVENT_PATH=missing.json", "GITHUB_EVENT_PATH" },
        { "GITHUB_EVENT_PATH=benchbot.yml", "not a JSON object" },
        { "GITHUB_REPOSITORY=demo", "OWNER/NAME" },
        { "GITHUB_API_URL=api", "must start with https://" },
        { "GITHUB_TOKEN='two words'", "GITHUB_TOKEN holds" },
    };
    g_autoptr(Scene) scene = scene_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        sandbox_expect(scene->sandbox, 2, "%s benchbot gate", cases[i][0]);
        assert_contains(scene->sandbox->err, cases[i][1]);
    }
    sandbox_expect(scene->sandbox, 2, "benchbot gate --pr 8");
}

TEST(no_forks_sends_a_forks_pull_request_to_the_comment)
{
    g_autoptr(Scene) scene = scene_new();
    scene_event(scene, "workflow_dispatch", "{'inputs': {'pr': '7'}}");
    sandbox_sh(scene->sandbox, "benchbot gate --no-forks --dry-run");
    assert_output(scene, "run", "true");

    scene_fork(scene);
    scene_event(scene, "workflow_dispatch", "{'inputs': {'pr': '7', 'args': 'HEAD'}}");
    sandbox_expect(scene->sandbox, 2, "benchbot gate --no-forks");
    g_autofree char *line = g_strconcat("/benchmark ", scene->head, NULL);
    assert_contains(scene->sandbox->err, line);
    assert_int_equal(github_mock_count(scene->mock, NULL, ""), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_writers_comment_gets_a_reaction_and_pinned_arguments),
        cmocka_unit_test(run_measures_the_pull_request_as_the_comment_asks),
        cmocka_unit_test(other_comments_do_nothing_at_all),
        cmocka_unit_test(without_write_access_nothing_starts_and_nothing_is_said),
        cmocka_unit_test(nothing_starts_when_the_pull_request_cannot_be_looked_up),
        cmocka_unit_test(help_and_mistakes_are_answered_with_the_usage),
        cmocka_unit_test(a_closed_pull_request_is_not_measured),
        cmocka_unit_test(a_fork_needs_its_head_named_in_full_and_gets_the_line_to_paste),
        cmocka_unit_test(a_forks_named_commit_runs_only_in_a_dry_run),
        cmocka_unit_test(a_fork_never_runs_beside_secrets),
        cmocka_unit_test(the_repositorys_own_branches_run_under_any_event),
        cmocka_unit_test(a_dispatch_takes_a_pull_request_and_words),
        cmocka_unit_test(only_trusted_events_store),
        cmocka_unit_test(a_broken_environment_is_named),
        cmocka_unit_test(no_forks_sends_a_forks_pull_request_to_the_comment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
