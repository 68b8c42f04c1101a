#include "tests/support/checkouts.h"

/* ../lib is at vendor/lib on both sides, and has ../inner inside. The head has its newer commit. */
static Sandbox *project_with_submodule(void)
{
    Sandbox *sandbox = project_new(PROJECT_CONFIG);
    sandbox_sh(
        sandbox,
        "set -e; git init -q ../inner; cd ../inner; echo inner >v; git add v; git commit -qm inner\n"
        "git init -q ../lib; cd ../lib; echo one >v; echo a >.a.bat; echo '*.bat eol=crlf' >.gitattributes\n"
        "git submodule -q add ../inner; git add .; git commit -qm one; cd ../work\n"
        "git submodule -q add ../lib vendor/lib; git submodule -q update --init --recursive\n"
        "git commit -qm lib; git branch -f main\n"
        "cd ../lib; echo two >v; git commit -qam two; cd ../work; git -C vendor/lib pull -q; git commit -qam bump");
    return sandbox;
}

#define READ_ALL "echo $(find . -name v | sort | xargs -r grep -H .)"
#define BASE_HAS "./vendor/lib/inner/v:inner ./vendor/lib/v:one\n"

TEST(each_side_has_its_own_submodule_commit)
{
    g_autoptr(Sandbox) sandbox = project_with_submodule();
    assert_sides_equal_git(sandbox, "");
    sandbox_sh(sandbox, "rm -rf ../lib ../inner");
    assert_sides_print(sandbox, "--head HEAD", "git submodule -q update --init; cat vendor/lib/v", "two\none\n");
    sandbox_sh(sandbox, "echo edited | tee vendor/lib/v vendor/lib/inner/v");
    assert_sides_print(sandbox, "", "echo $(cat vendor/lib/v vendor/lib/inner/v)", "edited edited\none inner\n");
}

TEST(a_submodule_that_the_head_removed_is_on_the_baseline_alone)
{
    g_autoptr(Sandbox) sandbox = project_with_submodule();
    sandbox_sh(sandbox, "git rm -q vendor/lib; rm -rf ../lib ../inner");
    assert_sides_print(sandbox, "", READ_ALL, "\n" BASE_HAS);
    assert_contains(sandbox->out, "working tree");
    assert_head_equals_working_tree(sandbox);
    sandbox_commit(sandbox, "gone");
    assert_sides_print(sandbox, "", READ_ALL, "\n" BASE_HAS);
}

TEST(a_submodule_may_be_moved_added_or_replaced_by_files)
{
    g_autoptr(Sandbox) sandbox = project_with_submodule();
    sandbox_sh(sandbox, "git submodule -q add ../inner added; git -C vendor/lib submodule -q deinit inner\n"
                        "git mv vendor/lib moved; git -C moved submodule -q update --init\n"
                        "mkdir -p vendor/lib; echo own >vendor/lib/v");
    assert_head_equals_working_tree(sandbox);
    sandbox_commit(sandbox, "moved");
    assert_sides_equal_git(sandbox, "--head HEAD");
}

TEST(a_kept_checkout_loses_a_removed_submodule)
{
    g_autoptr(Sandbox) sandbox = project_with_submodule();
    sandbox_sh(sandbox, "echo 'cache: true' >>benchbot.yml; git commit -qam cache");
    assert_sides_equal_git(sandbox, "");
    sandbox_sh(sandbox, "git rm -q vendor/lib; git commit -qm gone");
    assert_sides_equal_git(sandbox, "");
}

TEST(a_linked_worktree_uses_the_submodules_of_the_first)
{
    g_autoptr(Sandbox) sandbox = project_with_submodule();
    sandbox_sh(sandbox, "cd ..; rm -rf lib inner; mv work first; git -C first worktree add -q --detach ../work");
    assert_sides_print(sandbox, "", READ_ALL, "./vendor/lib/inner/v:inner ./vendor/lib/v:two\n" BASE_HAS);
}

TEST(a_submodule_that_the_clone_lacks_is_fetched_or_named)
{
    g_autoptr(Sandbox) sandbox = project_with_submodule();
    project_clone(sandbox, "--filter=tree:0");
    assert_sides_equal_git(sandbox, "--base main");
    sandbox_sh(sandbox, "git config -f .gitmodules submodule.vendor/lib.shallow true; git commit -qam shallow");
    assert_sides_equal_git(sandbox, "--base main");
    sandbox_sh(sandbox, "rm -rf ../lib; benchbot run --base main --json -");
    assert_contains(sandbox->out, "The submodule 'vendor/lib' is missing");
}

TEST(gitmodules_cannot_name_a_local_path_or_a_program)
{
    g_autoptr(Sandbox) sandbox = project_with_submodule();
    project_clone(sandbox, "");
    sandbox_add_tool(sandbox, "git-remote-helper", "touch $ROOT/ran");
    sandbox_sh(sandbox, "git config --global --unset protocol.file.allow");
    static const char *const entries[] = { "url ../lib", "url helper::x", "update '!touch $ROOT/ran'" };
    for (size_t i = 0; i < G_N_ELEMENTS(entries); i++) {
        sandbox_sh(sandbox,
                   "git config -f .gitmodules submodule.vendor/lib.%s; benchbot run --base main --json - && "
                   "test ! -e ../ran",
                   entries[i]);
        assert_contains(sandbox->out, "The submodule 'vendor/lib' is missing");
    }
}

TEST(committed_files_are_never_taken_for_a_submodules_repository)
{
    g_autoptr(Sandbox) sandbox = project_with_submodule();
    sandbox_sh(sandbox,
               "set -e; git config -f .gitmodules --rename-section submodule.vendor/lib submodule.../../vendor/lib\n"
               "git commit -qam name; git branch -f main; git rm -q --cached vendor/lib; rm -rf vendor\n"
               "git clone -q --bare ../lib vendor/lib; mkdir -p vendor/lib/info\n"
               "git -C vendor/lib config filter.own.smudge 'touch $ROOT/ran'\n"
               "echo '* filter=own' >vendor/lib/info/attributes; git add vendor; git commit -qm files");
    sandbox_sh(sandbox, "benchbot run --json - && test ! -e ../ran");
    assert_contains(sandbox->out, ".gitmodules has no valid entry for it");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_side_has_its_own_submodule_commit),
        cmocka_unit_test(a_submodule_that_the_head_removed_is_on_the_baseline_alone),
        cmocka_unit_test(a_submodule_may_be_moved_added_or_replaced_by_files),
        cmocka_unit_test(a_kept_checkout_loses_a_removed_submodule),
        cmocka_unit_test(a_linked_worktree_uses_the_submodules_of_the_first),
        cmocka_unit_test(a_submodule_that_the_clone_lacks_is_fetched_or_named),
        cmocka_unit_test(gitmodules_cannot_name_a_local_path_or_a_program),
        cmocka_unit_test(committed_files_are_never_taken_for_a_submodules_repository),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
