/* A plain repository needs no git program, and any other says why it does. */
#include <string.h>

#include "tests/support/checkouts.h"

/* From here on git fails, and leaves a note, when benchbot itself starts it. The tests and the builds still have it. */
static void forbid_git(Sandbox *sandbox)
{
    g_autofree char *git = g_find_program_in_path("git");
    sandbox_setenv(sandbox, "REAL_GIT", git);
    sandbox_add_tool(sandbox, "benchbot", "IN_BENCHBOT=1 exec '" BENCHBOT_PROGRAM "' \"$@\"");
    sandbox_add_tool(
        sandbox, "git",
        "if [ \"$IN_BENCHBOT\" ] && [ -z \"$BENCHBOT_ROOT\" ]; then echo \"$*\" >>$ROOT/started; exit 97; fi\n"
        "exec \"$REAL_GIT\" \"$@\"");
    sandbox_write(sandbox, "../started", "");
}

static void assert_git_never_started(Sandbox *sandbox)
{
    g_autofree char *started = sandbox_read(sandbox, "../started");
    assert_string_equal(started, "");
}

static void commit_both_sides(Sandbox *sandbox)
{
    sandbox_commit(sandbox, "files");
    sandbox_sh(sandbox, "git branch -f main; git tag -am v1 v1; echo 200 >cost; git commit -qam slower");
}

TEST(every_command_works_in_a_plain_repository)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    commit_both_sides(sandbox);
    forbid_git(sandbox);
    sandbox_sh(sandbox, "set -e; benchbot run --base v1 --head change~0; benchbot run --save kept --head main\n"
                        "benchbot run --save kept; benchbot history kept; benchbot calibrate; benchbot bisect\n"
                        "echo 400 >cost; benchbot run --baseline kept --json ../report; cat ../report");
    assert_contains(sandbox->out, "\"regressed\"");
    sandbox_sh(sandbox, "test $(git rev-list --count benchbot-data) = 2 && benchbot init && rm benchbot.yml");
    sandbox_expect(sandbox, 3, "benchbot init");
    assert_git_never_started(sandbox);
}

TEST(files_modes_links_and_line_ends_are_gits_own)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_write(sandbox, ".gitattributes", "# Line ends\n* text=auto\n*.bat eol=crlf\n*.png binary\nd/** -diff\n");
    sandbox_write(sandbox, "d/.gitattributes", "*.bat -text\n*.txt text eol=crlf linguist-generated\n");
    sandbox_sh(sandbox,
               "mkdir -p .ci d/e; seq 3 | tee a.bat .ci/early.bat d/b.bat d/e/c.txt d/a.png 'ü \"x\"' tool\n"
               "printf 'a\\0\\n' >nul.bat; touch empty; chmod +x tool; ln -s d/e link; ln -s nowhere d/dangling");
    commit_both_sides(sandbox);
    forbid_git(sandbox);
    assert_sides_equal_git(sandbox, "");
    assert_sides_print(sandbox, "", "git status --short; git describe --dirty | cut -c1-4", "v1-1\nv1\n");
    sandbox_sh(sandbox, "git config core.autocrlf true; printf 'bench -text\\ncost -text\\n' >.git/info/attributes");
    assert_sides_equal_git(sandbox, "--head HEAD");
    sandbox_sh(sandbox,
               "umask 002; benchbot run --build 'echo $(stat -c %%a d empty tool) >$ROOT/modes' >&2; cat ../modes");
    assert_string_equal(sandbox->out, "775 664 775\n");
    assert_git_never_started(sandbox);
}

TEST(the_head_has_all_that_gits_status_lists)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_write(sandbox, ".gitignore", "*.csv\n/top\nout/\n!out/never\nlogs/**\n!logs/kept\na/**/z\n\\#x  \r\n");
    sandbox_write(sandbox, "d/.gitignore", "!input.csv\n");
    sandbox_sh(sandbox, "mkdir -p out logs a/b/c moved; echo 1 | tee out/tracked same gone moved/a tool\n"
                        "git add -f out/tracked");
    commit_both_sides(sandbox);
    forbid_git(sandbox);
    sandbox_sh(sandbox,
               "echo 2 | tee out/tracked same; rm gone; chmod +x tool; mv moved ..; ln -s $ROOT/moved moved\n"
               "touch x.csv d/x.csv d/input.csv top d/top d/out out/never logs/a logs/kept a/z a/b/c/z a/b/y '#x'\n"
               "git init -q nested; touch nested/a");
    sandbox_sh(sandbox, "set -e; list='find . -name .git -prune -o ! -type d -printf \"%%p %%m %%s %%l\\n\" | sort'\n"
                        "benchbot run --build \"test \\${PWD##*/} = base || { $list; cat same; } >$ROOT/seen\"\n"
                        "git clean -qfdX; { eval \"$list\"; cat same; } | diff - ../seen >&2");
    assert_git_never_started(sandbox);
}

TEST(a_touched_file_keeps_the_line_ends_of_a_checkout)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, "echo '*.bat eol=crlf' >.gitattributes; echo a >lf.bat; printf 'a\\r\\n' >crlf.bat");
    commit_both_sides(sandbox);
    forbid_git(sandbox);
    sandbox_sh(sandbox, "touch -d '+1 min' *.bat");
    assert_sides_equal_git(sandbox, "");
    assert_git_never_started(sandbox);
}

TEST(what_a_hosted_runner_leaves_is_plain)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    commit_both_sides(sandbox);
    project_clone(sandbox, "--no-single-branch --depth 2");
    sandbox_sh(sandbox,
               "set -e; git config --global filter.lfs.process 'git-lfs filter-process'\n"
               "git config --global filter.lfs.required true; git config gc.auto 0; git sparse-checkout disable\n"
               "git config -f ../login http.extraheader 'AUTHORIZATION: basic abc'\n"
               "git config includeIf.gitdir:$PWD/.git.path $ROOT/login");
    forbid_git(sandbox);
    assert_sides_print(sandbox, "--base main", "echo $(cat cost)", "200\n100\n");
    sandbox_sh(sandbox, "git config --unset-all extensions.worktreeConfig; git worktree add -q --detach ../linked\n"
                        "cd ../linked && benchbot bisect --base main");
    assert_git_never_started(sandbox);
}

TEST(submodules_that_the_clone_has_are_plain_too)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox,
               "set -e; git clone -q . ../lib; git submodule -q add ../lib; git submodule -q add ../lib unused\n"
               "git config -f .gitmodules submodule.unused.update none");
    commit_both_sides(sandbox);
    sandbox_sh(sandbox, "git submodule -q deinit unused; rm -rf .git/modules/unused; echo 5 >lib/cost");
    forbid_git(sandbox);
    assert_sides_print(sandbox, "", "echo $(cat lib/cost) $(find unused)", "5 unused\n100 unused\n");
    assert_git_never_started(sandbox);
}

TEST(settings_in_gits_variables_count)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, "echo a >a.txt; printf 'bench -text\\ncost -text\\n' >.gitattributes");
    commit_both_sides(sandbox);
    sandbox_sh(sandbox, "git config --global core.autocrlf true");
    forbid_git(sandbox);
    sandbox_setenv(sandbox, "GIT_CONFIG_GLOBAL", "/dev/null");
    assert_sides_print(sandbox, "--head HEAD", "cat a.txt", "a\na\n");
    sandbox_setenv(sandbox, "GIT_CONFIG_COUNT", "1");
    sandbox_setenv(sandbox, "GIT_CONFIG_KEY_0", "Core.autoCRLF");
    sandbox_setenv(sandbox, "GIT_CONFIG_VALUE_0", "true");
    assert_sides_print(sandbox, "--head HEAD", "cat a.txt", "a\r\na\r\n");
    assert_git_never_started(sandbox);
}

TEST(a_repository_that_needs_git_says_why)
{
    static const char *const cases[][2] = {
        { "echo '*.c ident' >.gitattributes; git add .; git commit -qm ident", "line 1 of '.gitattributes'" },
        { "echo '*.z filter=z' >.git/info/attributes", "info/attributes'" },
        { "git config core.symlinks false", "its setting 'core.symlinks'" },
        { "git config remote.origin.promisor true", "its setting 'remote.promisor'" },
        { "git update-index --split-index", "libgit2 cannot read its index" },
        { "git commit -q --allow-empty -m more; git replace --graft HEAD", "it has replaced objects" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
        sandbox_expect(sandbox, 3, "%s; PATH=$ROOT/tools '" BENCHBOT_PROGRAM "' run", cases[i][0]);
        assert_contains(sandbox->err, cases[i][1]);
        assert_contains(sandbox->err, "the git program is not installed");
    }
}

/* git's own commands refuse to make such trees. */
TEST(a_malformed_commit_writes_nothing_outside_its_files)
{
    static const char *const trees[] = {
        "entry 40000 .git $folder",
        "entry 40000 .GIT $folder",
        "entry 40000 .. $folder",
        "entry 120000 a $link; entry 40000 a $folder",
        "entry 120000 a $link; entry 120000 a/planted $link",
    };
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_write(sandbox, "../make-tree",
                  "entry() { printf '%s %s\\0' $1 $2; for byte in $(echo $3 | sed 's/../0x& /g'); do\n"
                  "    printf \"\\\\$(printf %o $byte)\"; done; }\n"
                  "link=$(printf $ROOT/outside | git hash-object -w --stdin)\n"
                  "folder=$(entry 120000 planted $link | git hash-object -w --literally -t tree --stdin)\n"
                  "git commit-tree -p HEAD -m odd $(eval \"$1\" | git hash-object -w --literally -t tree --stdin)");
    for (size_t i = 0; i < G_N_ELEMENTS(trees); i++) {
        sandbox_sh(
            sandbox,
            "mkdir -p ../outside; rm -f ../planted; head=$(sh ../make-tree '%s') || exit\n"
            "benchbot run --head $head --build 'ls ../planted .git/planted .GIT >>$ROOT/planted; true' -- true >&2\n"
            "cat ../planted; ls ../outside",
            trees[i]);
        assert_string_equal(sandbox->out, "");
        assert_true(i >= 3 || strstr(sandbox->err, "invalid path"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_works_in_a_plain_repository),
        cmocka_unit_test(files_modes_links_and_line_ends_are_gits_own),
        cmocka_unit_test(the_head_has_all_that_gits_status_lists),
        cmocka_unit_test(a_touched_file_keeps_the_line_ends_of_a_checkout),
        cmocka_unit_test(what_a_hosted_runner_leaves_is_plain),
        cmocka_unit_test(submodules_that_the_clone_has_are_plain_too),
        cmocka_unit_test(settings_in_gits_variables_count),
        cmocka_unit_test(a_repository_that_needs_git_says_why),
        cmocka_unit_test(a_malformed_commit_writes_nothing_outside_its_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
