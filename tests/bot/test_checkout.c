#include "tests/support/project.h"

/* Runs `script` as the build of both sides, and expects the lines it printed, the head's first. */
static void assert_sides_print(Sandbox *sandbox, const char *arguments, const char *script, const char *expected)
{
    sandbox_write(sandbox, "../probe", script);
    sandbox_sh(sandbox, "rm -f ../seen; benchbot run --build 'sh -e $ROOT/probe >>$ROOT/seen' --json - %s", arguments);
    g_autofree char *seen = sandbox_read(sandbox, "../seen");
    assert_string_equal(seen, expected);
}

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

static Sandbox *project_with_submodule(void)
{
    Sandbox *sandbox = project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, "git init -q ../lib; cd ../lib; echo one >v; git add v; git commit -qm one");
    sandbox_sh(sandbox,
               "git switch -q main; git submodule -q add ../lib vendor/lib; git commit -qm lib; git switch -qC change");
    sandbox_sh(
        sandbox,
        "cd ../lib; echo two >v; git commit -qam two; cd ../work; git -C vendor/lib pull -q; git commit -qam bump");
    return sandbox;
}

TEST(each_side_has_its_own_submodule_commit)
{
    g_autoptr(Sandbox) sandbox = project_with_submodule();
    sandbox_sh(sandbox, "rm -rf ../lib");
    assert_sides_print(sandbox, "--head HEAD", "git submodule -q update --init; cat vendor/lib/v", "two\none\n");
    sandbox_write(sandbox, "vendor/lib/v", "edited\n");
    assert_sides_print(sandbox, "", "cat vendor/lib/v", "edited\none\n");
}

TEST(a_submodule_that_the_clone_lacks_is_fetched_or_named)
{
    g_autoptr(Sandbox) sandbox = project_with_submodule();
    sandbox_sh(sandbox, "cd ..; mv work origin; git clone -q file://$ROOT/origin work");
    assert_sides_print(sandbox, "--base main", "cat vendor/lib/v", "two\none\n");
    sandbox_sh(sandbox, "rm -rf ../lib; benchbot run --base main --json -");
    assert_contains(sandbox->out, "The submodule 'vendor/lib' is missing");
}

TEST(lfs_pointers_are_never_passed_off_as_files)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_write(sandbox, ".gitattributes", "*.bin filter=lfs -text\n");
    sandbox_sh(sandbox, "printf 'version https://git-lfs.github.com/spec/v1\\noid sha256:%%064d\\nsize 9\\n' 1 >a.bin");
    sandbox_commit(sandbox, "data");
    sandbox_sh(sandbox, "benchbot run --json -");
    assert_contains(sandbox->out, "Git LFS files, such as 'a.bin', are missing");
}

TEST(shallow_clones_work_when_deep_enough_and_say_so_when_not)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, "for n in 1 2 3; do echo $n >cost; git commit -qam $n; done; git branch -f main HEAD~1; "
                        "cd ..; mv work origin; git clone -q --no-single-branch --depth 2 file://$ROOT/origin work");
    assert_sides_print(sandbox, "--base main", "git log -1 --format=%s", "3\n2\n");
    sandbox_sh(sandbox, "cd ..; rm -rf work; git clone -q --no-single-branch --depth 1 file://$ROOT/origin work");
    sandbox_expect(sandbox, 2, "benchbot run --base main");
    assert_contains(sandbox->err, "git fetch --unshallow");
}

TEST(a_partial_clone_gets_the_files_that_it_lacks)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    /* libgit2 1.5 leaks whenever it opens a partial clone. */
    sandbox_setenv(sandbox, "LSAN_OPTIONS", "detect_leaks=0");
    sandbox_sh(sandbox, "echo 7 >cost; git commit -qam 7; git config uploadpack.allowFilter true; "
                        "cd ..; mv work origin; git clone -q --filter=blob:none file://$ROOT/origin work");
    assert_sides_print(sandbox, "--base main", "echo $(cat cost)", "7\n100\n");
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
        cmocka_unit_test(each_side_has_its_own_submodule_commit),
        cmocka_unit_test(a_submodule_that_the_clone_lacks_is_fetched_or_named),
        cmocka_unit_test(lfs_pointers_are_never_passed_off_as_files),
        cmocka_unit_test(shallow_clones_work_when_deep_enough_and_say_so_when_not),
        cmocka_unit_test(a_partial_clone_gets_the_files_that_it_lacks),
        cmocka_unit_test(the_overlay_gives_the_baseline_the_heads_files_and_says_so),
        cmocka_unit_test(the_overlay_does_not_write_through_a_link),
        cmocka_unit_test(a_wrong_place_or_revision_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
