/* A checkout holds the files that git itself would write. */
#include "tests/support/checkouts.h"

/* Commits all to main, and then another `cost` to the branch. */
static void commit_both_sides(Sandbox *sandbox)
{
    sandbox_commit(sandbox, "files");
    sandbox_sh(sandbox, "git branch -f main; echo >>cost; git commit -qam change");
}

static Sandbox *project_with_conversions(void)
{
    Sandbox *sandbox = project_new(PROJECT_CONFIG);
    sandbox_write(sandbox, ".gitattributes",
                  "*.z filter=z\n*.bat text eol=crlf\n*.id ident\n*.u16 text working-tree-encoding=UTF-16LE\n");
    sandbox_write(sandbox, ".ci/early.bat", "a\r\n");
    sandbox_write(sandbox, "d/.gitattributes", "*.id -ident\n");
    sandbox_sh(sandbox,
               "git config filter.z.clean 'gzip -n'; git config filter.z.smudge 'gzip -d'\n"
               "git config filter.z.required true; echo '*.own filter=z' >.git/info/attributes\n"
               "seq 99 | tee a.z >b.own; echo '$Id$' | tee a.id >d/b.id; printf 'a\\0\\n\\0' >a.u16; ln -s a.z link");
    commit_both_sides(sandbox);
    return sandbox;
}

TEST(filters_encodings_and_line_ends_are_gits_own)
{
    g_autoptr(Sandbox) sandbox = project_with_conversions();
    assert_sides_equal_git(sandbox, "--head HEAD");
    assert_sides_print(sandbox, "", "cat a.z b.own .ci/early.bat a.u16 | wc -c", "583\n583\n");
}

TEST(touching_a_converted_file_changes_nothing)
{
    g_autoptr(Sandbox) sandbox = project_with_conversions();
    sandbox_sh(sandbox, "touch -d '+1 min' * .ci/*");
    assert_sides_equal_git(sandbox, "");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "");
    assert_lacks(sandbox->out, "working tree");
}

TEST(a_builds_own_git_finds_a_kept_checkout_unchanged)
{
    g_autoptr(Sandbox) sandbox = project_with_conversions();
    sandbox_sh(sandbox, "echo 'cache: true' >>benchbot.yml; echo product >.git/info/exclude");
    commit_both_sides(sandbox);
    assert_sides_equal_git(sandbox, "");
    sandbox_sh(sandbox, "git config filter.z.smudge 'gzip -d | tr 1 x'; git config filter.z.clean 'tr x 1 | gzip -n'");
    assert_sides_equal_git(sandbox, "");
    assert_sides_print(sandbox, "", "touch product a.z b.own; git status --short; echo clean", "clean\nclean\n");
}

TEST(settings_count_wherever_git_finds_them)
{
    static const char *const places[] = {
        "git config core.autocrlf true",
        "git config --global core.autocrlf true",
        "git config extensions.worktreeConfig true; git config --worktree core.autocrlf true",
        "git config -f ../more core.autocrlf true; git config --global includeIf.gitdir:$PWD/.path $ROOT/more",
        "echo '*.txt eol=crlf' >../attributes; git config core.attributesFile $ROOT/attributes",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
        sandbox_sh(sandbox, "echo a >a.txt; printf 'bench -text\\ncost -text\\n' >.gitattributes");
        commit_both_sides(sandbox);
        sandbox_sh(sandbox, "%s", places[i]);
        assert_sides_print(sandbox, "--head HEAD", "cat a.txt", "a\r\na\r\n");
    }
}

TEST(a_filter_process_finds_its_key_in_the_users_repository)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_write(sandbox, "../filter.py",
                  "import sys\n"
                  "def read():\n"
                  "    data = b''\n"
                  "    while size := int(sys.stdin.buffer.read(4) or sys.exit(), 16):\n"
                  "        data += sys.stdin.buffer.read(size - 4)\n"
                  "    return data\n"
                  "def write(*packets):\n"
                  "    sys.stdout.buffer.write(b''.join(b'%04x%s' % (len(p) + 4, p) for p in packets) + b'0000')\n"
                  "    sys.stdout.flush()\n"
                  "read(), write(b'git-filter-server', b'version=2')\n"
                  "read(), write(b'capability=clean', b'capability=smudge')\n"
                  "while read():\n"
                  "    data = bytes(byte ^ int(sys.argv[1]) for byte in read())\n"
                  "    write(b'status=success'), write(data), write()\n");
    sandbox_sh(sandbox, "git config filter.x.process 'python3 $ROOT/filter.py $(cat $(git rev-parse --git-dir)/key)'\n"
                        "echo 7 >.git/key; echo 'secret filter=x' >.gitattributes; echo plain >secret");
    commit_both_sides(sandbox);
    sandbox_expect(sandbox, 1, "git show HEAD:secret | grep plain");
    assert_sides_print(sandbox, "", "cat secret", "plain\nplain\n");
}

TEST(a_filters_relative_path_names_the_users_script_and_not_the_commits)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox,
               "echo '*.txt filter=own' >.gitattributes; echo a | tee a.txt z.txt; echo 'echo theirs' >script");
    commit_both_sides(sandbox);
    sandbox_sh(sandbox, "echo 'echo $1; cat' >script; git config filter.own.smudge 'sh script %%f'");
    assert_sides_print(sandbox, "--head HEAD", "echo $(cat a.txt z.txt)", "a.txt a z.txt a\na.txt a z.txt a\n");
}

TEST(a_filter_that_fails_is_an_error_if_it_is_required_and_else_a_warning)
{
    g_autoptr(Sandbox) sandbox = project_with_conversions();
    sandbox_expect(sandbox, 3, "git config filter.z.smudge false; benchbot run");
    assert_contains(sandbox->err, "smudge filter z failed");
    sandbox_sh(sandbox, "git config filter.z.required false; benchbot run --json -");
    assert_contains(sandbox->out, "git reported an error while writing them (external filter '");
}

/* The filter holds a lock for as long as it lives. */
TEST(a_filter_that_hangs_ends_with_benchbot)
{
    g_autoptr(Sandbox) sandbox = project_with_conversions();
    sandbox_sh(sandbox, "git config filter.z.smudge 'flock -s $ROOT/lock sh -c \"touch $ROOT/hangs; sleep 60\"'\n"
                        "for signal in TERM KILL; do rm -f ../hangs; benchbot run &\n"
                        "while [ ! -e ../hangs ]; do sleep 0.05; done\n"
                        "kill -$signal $!; wait; flock -w 10 ../lock true || exit; done");
}

TEST(no_hook_runs_and_no_filter_sees_a_token)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_write(sandbox, "a-filter", "env >>$ROOT/filtered; cat");
    sandbox_write(sandbox, "hooks/post-index-change", "#!/bin/sh\ntouch $ROOT/hooked\n");
    sandbox_sh(sandbox, "chmod +x hooks/*; for hook in post-checkout reference-transaction; do "
                        "cp hooks/post-index-change hooks/$hook; done; echo 'cost filter=own' >.gitattributes");
    commit_both_sides(sandbox);
    project_clone(sandbox, "--filter=blob:none");
    sandbox_sh(sandbox,
               "git config --global core.hooksPath hooks; git config core.fsmonitor hooks/post-checkout; touch cost\n"
               "git config filter.own.smudge 'sh a-filter'; git config filter.own.clean 'sh a-filter'\n"
               "GITHUB_TOKEN=ghs_0123456789 GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=a.b GIT_CONFIG_VALUE_0=ghs_0123456789 "
               "benchbot run --base main --save main --push && test ! -e ../hooked");
    g_autofree char *variables = sandbox_read(sandbox, "../filtered");
    assert_lacks(variables, "ghs_0123456789");
    assert_lacks(variables, "Authorization");
}

TEST(the_head_has_what_gits_ignore_rules_leave)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_write(sandbox, ".gitignore", "*.csv\n");
    sandbox_write(sandbox, "d/.gitignore", "!input.csv\n!again.log\n");
    sandbox_sh(sandbox, "touch d/was-a-file");
    commit_both_sides(sandbox);
    sandbox_sh(sandbox, "echo '*.log' >.git/info/exclude; echo '*.tmp' >../ignore\n"
                        "git config --global core.excludesFile $ROOT/ignore; git config status.showUntrackedFiles no\n"
                        "cd d; rm was-a-file; mkdir was-a-file\n"
                        "touch input.csv other.csv again.log other.log a.tmp was-a-file/kept was-a-file/other.csv");
    assert_sides_print(sandbox, "", "echo $(find d -type f -name '[a-z]*' | sort)",
                       "d/again.log d/input.csv d/was-a-file/kept\nd/was-a-file\n");
}

TEST(the_head_follows_renames_conflicts_odd_names_and_emptied_folders)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, "mkdir -p gone/deep to-file; echo a | tee gone/deep/a to-file/a moved both unstaged");
    commit_both_sides(sandbox);
    sandbox_sh(sandbox, "git switch -qc other; echo b >both; git commit -qam b; git switch -q change\n"
                        "echo c >both; git commit -qam c; git merge -q other; git config status.branch true\n"
                        "git mv moved 'new name'; git rm -q --cached unstaged; rm -r gone to-file; echo b >to-file\n"
                        "echo a | tee \"$(printf 'line\\nend')\" ' \"ü\" ' promised; git add -N promised");
    assert_head_equals_working_tree(sandbox);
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

TEST(lfs_files_come_from_the_clone_or_else_from_its_origin)
{
    g_autofree char *installed = g_find_program_in_path("git-lfs");
    if (!installed)
        skip();
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, "git lfs install && git lfs track '*.bin' && echo one >a.bin");
    commit_both_sides(sandbox);
    sandbox_sh(sandbox, "echo two >a.bin; git commit -qam two");
    assert_sides_print(sandbox, "", "git status --short; cat a.bin", "two\none\n");
    project_clone(sandbox, "");
    assert_sides_equal_git(sandbox, "--base main --head HEAD");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(filters_encodings_and_line_ends_are_gits_own),
        cmocka_unit_test(touching_a_converted_file_changes_nothing),
        cmocka_unit_test(a_builds_own_git_finds_a_kept_checkout_unchanged),
        cmocka_unit_test(settings_count_wherever_git_finds_them),
        cmocka_unit_test(a_filter_process_finds_its_key_in_the_users_repository),
        cmocka_unit_test(a_filters_relative_path_names_the_users_script_and_not_the_commits),
        cmocka_unit_test(a_filter_that_fails_is_an_error_if_it_is_required_and_else_a_warning),
        cmocka_unit_test(a_filter_that_hangs_ends_with_benchbot),
        cmocka_unit_test(no_hook_runs_and_no_filter_sees_a_token),
        cmocka_unit_test(the_head_has_what_gits_ignore_rules_leave),
        cmocka_unit_test(the_head_follows_renames_conflicts_odd_names_and_emptied_folders),
        cmocka_unit_test(lfs_pointers_are_never_passed_off_as_files),
        cmocka_unit_test(lfs_files_come_from_the_clone_or_else_from_its_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
