/* Finding a pull request's commits, whatever the checkout holds. */
#include "tests/support/scene.h"

/* `options` follow `benchbot run`. The checkout's own repository must not change. */
static void expect_measured(Scene *scene, const char *options, const char *base, const char *head)
{
    sandbox_sh(scene->sandbox,
               "set -e; state() { find .git -type f -exec cksum {} + 2>&1 | sort; }; state > ../before\n"
               "benchbot run --json - %s; state | cmp - ../before; test -z \"$(ls \"$TMPDIR\")\"",
               options);
    g_autoptr(cJSON) report = sandbox_json(scene->sandbox);
    assert_string_equal(json_string(json_member(report, "base"), "commit"), base);
    assert_string_equal(json_string(json_member(report, "head"), "commit"), head);
}

static void expect_true_sides(Scene *scene)
{
    expect_measured(scene, "", scene->merge_base, scene->head);
}

static void clone_again(Scene *scene, const char *options)
{
    sandbox_sh(scene->sandbox, "rm -rf .git ./* && git clone -q -b main %s \"file://$ROOT/origin\" .", options);
}

TEST(a_default_checkout_of_the_test_merge_gives_the_merge_base_and_the_head)
{
    g_autoptr(Scene) scene = scene_new();
    expect_true_sides(scene);
    assert_int_equal(github_mock_count(scene->mock, "GET", "/compare/"), 1);
    assert_output(scene, "verdict", "unchanged");
}

TEST(a_server_that_cannot_compare_costs_only_a_longer_fetch)
{
    g_autoptr(Scene) scene = scene_new();
    scene->mock->merge_base = NULL;
    expect_true_sides(scene);
}

TEST(a_full_clone_needs_neither_origin_nor_the_api)
{
    g_autoptr(Scene) scene = scene_new();
    clone_again(scene, "");
    sandbox_sh(scene->sandbox, "git remote remove origin");
    expect_measured(scene, "--dry-run", scene->merge_base, scene->head);
    assert_int_equal(scene->mock->requests->len, 0);
}

TEST(a_full_clone_fetches_a_head_that_it_lacks)
{
    g_autoptr(Scene) scene = scene_new();
    clone_again(scene, "");
    scene_push_timings(scene, 200, 100);
    expect_true_sides(scene);
}

TEST(a_partial_clone_gets_the_files_that_it_lacks)
{
    g_autoptr(Scene) scene = scene_new();
    sandbox_sh(scene->sandbox, "git -C ../origin config uploadpack.allowFilter true");
    clone_again(scene, "--filter=blob:none");
    expect_true_sides(scene);
}

TEST(no_checkout_is_needed)
{
    g_autoptr(Scene) scene = scene_new();
    sandbox_sh(scene->sandbox, "rm -rf .git ./*; mkdir ../octo; ln -s ../origin/.git ../octo/demo.git");
    sandbox_setenv(scene->sandbox, "GITHUB_SERVER_URL", scene->sandbox->root);
    expect_true_sides(scene);
}

TEST(the_branch_counts_where_the_events_base_is_behind_it)
{
    g_autoptr(Scene) scene = scene_new();
    scene_push(scene, "git merge -q main");
    g_autofree char *tip = g_steal_pointer(&scene->target);
    scene->target = g_strdup(scene->merge_base);
    scene->mock->merge_base = NULL;
    scene_event(scene, "pull_request", "{'pull_request': PULL}");
    expect_measured(scene, "", tip, scene->head);
    clone_again(scene, "");
    expect_measured(scene, "", tip, scene->head);
}

TEST(a_target_branch_that_is_gone_or_has_merged_it_changes_nothing)
{
    g_autoptr(Scene) scene = scene_new();
    scene->mock->merge_base = NULL;
    sandbox_sh(scene->sandbox, "git -C ../origin branch -f main refs/pull/7/merge");
    expect_true_sides(scene);
    sandbox_sh(scene->sandbox, "git -C ../origin branch -m main trunk");
    expect_true_sides(scene);
}

TEST(options_override_the_event)
{
    g_autoptr(Scene) scene = scene_new();
    expect_measured(scene, "--no-merge-base", scene->target, scene->head);
    expect_measured(scene, "--base origin/feature --no-merge-base --head main", scene->head, scene->target);
    sandbox_sh(scene->sandbox, "git -C ../origin tag -a -m release v1 main");
    expect_measured(scene, "--base v1 --no-merge-base", scene->target, scene->head);
}

TEST(a_submodule_that_the_checkout_lacks_is_fetched)
{
    g_autoptr(Scene) scene = scene_new();
    scene_push(scene, "git init -q ../library; echo inside > ../library/file; git -C ../library add file\n"
                      "git -C ../library commit -q -m start; git submodule -q add \"$ROOT/library\"");
    sandbox_sh(scene->sandbox,
               "benchbot run --build 'test ! -e notes || cp library/file \"$ROOT\"' && test -s ../file");
}

TEST(commits_that_cannot_be_fetched_are_a_clear_failure)
{
    g_autoptr(Scene) scene = scene_new();
    sandbox_sh(scene->sandbox, "rm -rf ../origin");
    sandbox_expect(scene->sandbox, 3, "benchbot run");
    assert_contains(scene_comment_text(scene), "cannot fetch the commits to measure");
}

TEST(a_pull_request_that_cannot_be_looked_up_is_measured_locally_with_a_warning)
{
    g_autoptr(Scene) scene = scene_new();
    clone_again(scene, "");
    g_clear_pointer(&scene->mock->pull, g_free);
    scene_event(scene, NULL, "");
    sandbox_sh(scene->sandbox, "benchbot run --pr 7");
    assert_contains(scene_comment_text(scene), "could not be looked up");
    expect_measured(scene, "--pr 7 --base main --head origin/feature", scene->merge_base, scene->head);
    assert_lacks(scene_comment_text(scene), "could not be looked up");
}

TEST(a_pull_request_cannot_loosen_its_own_threshold)
{
    g_autoptr(Scene) scene = scene_new();
    scene_push(scene, "timings 150 100; echo 'threshold: 90%' >> benchbot.yml");
    sandbox_sh(scene->sandbox, "benchbot run");
    assert_output(scene, "verdict", "regressed");
}

TEST(a_merge_group_gates_without_a_comment)
{
    g_autoptr(Scene) scene = scene_new();
    scene_push(scene, "git merge -q main; timings 900 500");
    scene->mock->merge_base = scene->target;
    scene_event(scene, "merge_group", "{'merge_group': {'head_sha': 'HEAD', 'base_sha': 'TARGET'}}");
    sandbox_expect(scene->sandbox, 1, "benchbot run --fail-on regression");
    assert_output(scene, "regressed", "1");
    assert_int_equal(scene->mock->comments->len, 0);
    assert_contains(github_mock_last(scene->mock, "POST", scene->head)->body, "\"state\":\"failure\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_default_checkout_of_the_test_merge_gives_the_merge_base_and_the_head),
        cmocka_unit_test(a_server_that_cannot_compare_costs_only_a_longer_fetch),
        cmocka_unit_test(a_full_clone_needs_neither_origin_nor_the_api),
        cmocka_unit_test(a_full_clone_fetches_a_head_that_it_lacks),
        cmocka_unit_test(a_partial_clone_gets_the_files_that_it_lacks),
        cmocka_unit_test(no_checkout_is_needed),
        cmocka_unit_test(the_branch_counts_where_the_events_base_is_behind_it),
        cmocka_unit_test(a_target_branch_that_is_gone_or_has_merged_it_changes_nothing),
        cmocka_unit_test(options_override_the_event),
        cmocka_unit_test(a_submodule_that_the_checkout_lacks_is_fetched),
        cmocka_unit_test(commits_that_cannot_be_fetched_are_a_clear_failure),
        cmocka_unit_test(a_pull_request_that_cannot_be_looked_up_is_measured_locally_with_a_warning),
        cmocka_unit_test(a_pull_request_cannot_loosen_its_own_threshold),
        cmocka_unit_test(a_merge_group_gates_without_a_comment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
