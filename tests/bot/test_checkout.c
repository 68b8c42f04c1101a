#include "tests/support/checkouts.h"

TEST(the_baseline_is_the_merge_base_unless_told_otherwise)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, "git switch -q main; echo 300 >cost; git commit -qam later; git switch -q change");
    sandbox_sh(sandbox, "echo 200 >cost; git commit -qam slower");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "");
    assert_near(side_value(report_benchmark(report, "work"), "base"), 100e6, 0);
    g_autoptr(cJSON) against_tip = project_run(sandbox, 0, "--base main --no-merge-base");
    assert_near(side_value(report_benchmark(against_tip, "work"), "base"), 300e6, 0);
}

TEST(the_head_is_the_working_tree_without_its_ignored_files)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, "mkdir d; echo old | tee d/edited d/deleted d/staged d/swapped; echo ignored >.gitignore");
    sandbox_commit(sandbox, "files");
    sandbox_sh(sandbox, "cd d; echo new | tee edited staged ignored; git add staged; rm deleted swapped; "
                        "mkdir swapped; echo new >swapped/inner; chmod +x edited; ln -s edited link");
    const char *probe = "cd d; echo $(grep -R . . | sort) $(find . -type l -o -type f -perm -100 | sort)";
    assert_sides_print(sandbox, "--base HEAD", probe,
                       "./edited:new ./link:new ./staged:new ./swapped/inner:new ./edited ./link\n"
                       "./deleted:old ./edited:old ./staged:old ./swapped:old\n");
    assert_contains(sandbox->out, "working tree");
    assert_sides_print(sandbox, "--base HEAD --head HEAD", "cat d/edited", "old\nold\n");
}

TEST(the_users_repository_is_not_touched_even_from_a_hook)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    const char *fingerprint = "find . -type f | sort | xargs cksum; find . | sort";
    sandbox_sh(sandbox, "echo 5 >cost; touch bench new; mkdir sub; %s", fingerprint);
    g_autofree char *before = g_strdup(sandbox->out);
    sandbox_sh(sandbox, "cd sub; GIT_DIR=$ROOT/work/.git benchbot run --build 'git reset -q --hard; git branch b'");
    sandbox_sh(sandbox, "%s; ls $TMPDIR", fingerprint);
    assert_string_equal(sandbox->out, before);
}

TEST(git_describe_works_in_both_checkouts)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, "git tag -am v1 v1");
    sandbox_commit(sandbox, "more");
    assert_sides_print(sandbox, "", "git describe --dirty | cut -c1-4", "v1-1\nv1\n");
}

TEST(a_linked_worktree_is_measured_like_any_other)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, "git worktree add -q ../linked && cd ../linked && echo 200 >cost && benchbot run --json -");
    g_autoptr(cJSON) report = sandbox_json(sandbox);
    assert_verdict(report, "regressed");
}

TEST(the_overlay_gives_the_baseline_the_heads_files_and_says_so)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG "overlay: [./b/, '*_test.go', typo]\n");
    sandbox_sh(sandbox, "mkdir b src; echo old | tee b/kept b/gone src/a_test.go src/a.go");
    sandbox_commit(sandbox, "files");
    sandbox_sh(sandbox, "rm b/gone; echo new | tee b/added src/a_test.go src/a.go");
    assert_sides_print(sandbox, "--base HEAD", "echo $(grep -r . b src | sort)",
                       "b/added:new b/kept:old src/a.go:new src/a_test.go:new\n"
                       "b/added:new b/kept:old src/a.go:old src/a_test.go:new\n");
    assert_contains(sandbox->out, "head's benchmark code: b/added, b/gone, src/a_test.go.");
    assert_contains(sandbox->out, "The overlay 'typo' matches no file");
}

TEST(the_overlay_does_not_write_through_a_link)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG "overlay: [b/file]\n");
    sandbox_sh(sandbox, "mkdir ../outside; ln -s $ROOT/outside b");
    sandbox_commit(sandbox, "link");
    sandbox_sh(sandbox, "rm b; mkdir b; echo new >b/file");
    assert_sides_print(sandbox, "--base HEAD", "cat b/file; ls $ROOT/outside", "new\nnew\n");
}

TEST(a_wrong_place_or_revision_is_explained)
{
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_expect(sandbox, 2, "benchbot run -- true");
    assert_contains(sandbox->err, "is not in a git repository");
    sandbox_expect(sandbox, 2, "git init -q; benchbot run -- true");
    assert_contains(sandbox->err, "no commit yet");
    sandbox_commit(sandbox, "start");
    sandbox_expect(sandbox, 2, "benchbot run --base nope -- true");
    assert_contains(sandbox->err, "'nope' is not a commit");
    sandbox_expect(sandbox, 2, "benchbot run");
    assert_contains(sandbox->err, "benchbot init");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_baseline_is_the_merge_base_unless_told_otherwise),
        cmocka_unit_test(the_head_is_the_working_tree_without_its_ignored_files),
        cmocka_unit_test(the_users_repository_is_not_touched_even_from_a_hook),
        cmocka_unit_test(git_describe_works_in_both_checkouts),
        cmocka_unit_test(a_linked_worktree_is_measured_like_any_other),
        cmocka_unit_test(the_overlay_gives_the_baseline_the_heads_files_and_says_so),
        cmocka_unit_test(the_overlay_does_not_write_through_a_link),
        cmocka_unit_test(a_wrong_place_or_revision_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
