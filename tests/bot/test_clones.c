/* Every kind of clone is measured like any other, or refused with its cause. */
#include <unistd.h>

#include "tests/support/checkouts.h"

static Sandbox *project_with_folders(void)
{
    Sandbox *sandbox = project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, "mkdir -p in out/deep; echo old | tee in/a out/deep/a out/b");
    sandbox_commit(sandbox, "folders");
    sandbox_sh(sandbox, "git branch -f main; git tag v1; echo new | tee in/a out/deep/a; git commit -qam new");
    return sandbox;
}

static void assert_store_works(Sandbox *sandbox)
{
    sandbox_sh(sandbox, "benchbot run --save local");
    sandbox_sh(sandbox, "benchbot run --save kept --push >&2 && benchbot run --baseline kept --json -");
    g_autoptr(cJSON) report = sandbox_json(sandbox);
    assert_near(side_value(report_benchmark(report, "work"), "base"), 100e6, 0);
    sandbox_sh(sandbox, "test $(git rev-parse benchbot-data) = $(git -C ../origin rev-parse benchbot-data)");
}

static void assert_clone_works(Sandbox *sandbox, const char *options, const char *then)
{
    project_clone(sandbox, options);
    sandbox_sh(sandbox, "set -e; %s", then);
    assert_sides_print(sandbox, "--base main", "git describe --tags --dirty | cut -c1-4", "v1-1\nv1\n");
    sandbox_sh(sandbox, "echo edited >in/a");
    assert_sides_print(sandbox, "--base main", "echo $(cat in/a out/deep/a)", "edited new\nold old\n");
    assert_store_works(sandbox);
    assert_sides_equal_git(sandbox, "--base main --head HEAD");
}

/* Each clone after the first finds the store's branch in its origin. */
TEST(partial_clones_get_what_they_lack)
{
    g_autoptr(Sandbox) sandbox = project_with_folders();
    assert_clone_works(sandbox, "--filter=blob:none", "true");
    assert_clone_works(sandbox, "--filter=tree:0", "git branch -q benchbot-data origin/benchbot-data");
    assert_clone_works(sandbox, "--filter=tree:0 --sparse", "git sparse-checkout set --sparse-index in");
}

TEST(a_partial_clone_takes_the_configuration_from_the_commit_through_any_remote)
{
    g_autoptr(Sandbox) sandbox = project_with_folders();
    sandbox_sh(sandbox, "git switch -qc renamed; sed -i s/suite$/other/ benchbot.yml; git commit -qam other; "
                        "git switch -q change");
    project_clone(sandbox, "--filter=tree:0");
    sandbox_sh(sandbox, "git remote rename origin upstream");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--base main --head upstream/renamed");
    report_suite(report, "other");
    sandbox_expect(sandbox, 3, "rm -rf ../origin; benchbot run --base main");
    assert_contains(sandbox->err, "are not in this clone, and fetching them failed");
}

TEST(every_form_of_index_is_read)
{
    static const char *const forms[] = {
        "git sparse-checkout set --sparse-index in",
        "git sparse-checkout set --no-cone /in /benchbot.yml",
        "git config core.splitIndex true; git update-index --split-index",
        "git config feature.manyFiles true; git config index.skipHash true; git update-index --index-version 4",
    };
    g_autoptr(Sandbox) sandbox = project_with_folders();
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        assert_clone_works(sandbox, "", forms[i]);
}

TEST(a_change_that_is_staged_outside_a_sparse_checkout_counts)
{
    g_autoptr(Sandbox) sandbox = project_with_folders();
    sandbox_sh(sandbox, "git rm -q out/b; git commit -qm gone");
    project_clone(sandbox, "");
    sandbox_sh(sandbox, "git sparse-checkout set --sparse-index in; git reset -q --soft main");
    assert_sides_print(sandbox, "--base main", "echo $(grep -r . out | sort)",
                       "out/deep/a:new\nout/b:old out/deep/a:old\n");
}

TEST(objects_may_be_borrowed_by_a_relative_path)
{
    g_autoptr(Sandbox) sandbox = project_with_folders();
    assert_clone_works(sandbox, "--reference $ROOT/origin",
                       "echo ../../../origin/.git/objects >.git/objects/info/alternates");
}

TEST(a_linked_worktree_of_a_shallow_clone_works)
{
    g_autoptr(Sandbox) sandbox = project_with_folders();
    assert_clone_works(sandbox, "--no-single-branch --depth 2",
                       "cd ..; mv work first; git -C first worktree add -q --detach ../work");
}

TEST(a_bare_repository_measures_its_commits)
{
    g_autoptr(Sandbox) sandbox = project_with_folders();
    sandbox_sh(sandbox, "cd ..; mv work origin; git clone -q --bare origin work");
    assert_sides_equal_git(sandbox, "");
    assert_store_works(sandbox);
}

TEST(a_separate_git_folder_has_no_working_tree_of_its_own)
{
    g_autoptr(Sandbox) sandbox = project_with_folders();
    assert_clone_works(sandbox, "--separate-git-dir apart.git", "true");
    sandbox_sh(sandbox, "cd ../apart.git; benchbot run --json -");
    assert_lacks(sandbox->out, "working tree");
}

TEST(a_shallow_clone_that_is_not_deep_enough_says_so)
{
    g_autoptr(Sandbox) sandbox = project_with_folders();
    sandbox_commit(sandbox, "a second one after main");
    project_clone(sandbox, "--no-single-branch --depth 1");
    sandbox_expect(sandbox, 2, "benchbot run --base main");
    assert_contains(sandbox->err, "git fetch --unshallow");
}

TEST(refs_may_be_in_a_reftable)
{
    g_autoptr(Sandbox) sandbox = project_with_folders();
    sandbox_sh(sandbox, "git init -h | grep -q ref-format && echo known; true");
    if (!*sandbox->out) {
        sandbox_expect(sandbox, 3,
                       "git config core.repositoryFormatVersion 1; "
                       "git config extensions.refStorage reftable; benchbot run");
        assert_contains(sandbox->err, "refstorage");
        return;
    }
    sandbox_sh(sandbox, "git config --global init.defaultRefFormat reftable");
    assert_clone_works(sandbox, "--ref-format=reftable", "true");
}

TEST(another_users_repository_needs_gits_consent)
{
    g_autoptr(Sandbox) sandbox = project_with_folders();
    if (geteuid() == 0)
        sandbox_sh(sandbox, "chown -R 12345 .");
    else
        sandbox_setenv(sandbox, "GIT_TEST_ASSUME_DIFFERENT_OWNER", "1");
    sandbox_expect(sandbox, 3, "benchbot run");
    assert_contains(sandbox->err, "git config --global --add safe.directory");
    sandbox_sh(sandbox, "GITHUB_ACTIONS=true benchbot run --save kept");
    sandbox_sh(sandbox, "git config --global safe.directory '*'; benchbot run --save kept");
    assert_sides_equal_git(sandbox, "");
}

TEST(sha256_is_refused_by_name)
{
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_sh(sandbox, "git init -q --object-format=sha256");
    sandbox_commit(sandbox, "start");
    static const char *const commands[] = { "run -- true", "baseline list" };
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        sandbox_expect(sandbox, 3, "benchbot %s", commands[i]);
        assert_contains(sandbox->err, "names its objects by SHA-256");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(partial_clones_get_what_they_lack),
        cmocka_unit_test(a_partial_clone_takes_the_configuration_from_the_commit_through_any_remote),
        cmocka_unit_test(every_form_of_index_is_read),
        cmocka_unit_test(a_change_that_is_staged_outside_a_sparse_checkout_counts),
        cmocka_unit_test(objects_may_be_borrowed_by_a_relative_path),
        cmocka_unit_test(a_linked_worktree_of_a_shallow_clone_works),
        cmocka_unit_test(a_bare_repository_measures_its_commits),
        cmocka_unit_test(a_separate_git_folder_has_no_working_tree_of_its_own),
        cmocka_unit_test(a_shallow_clone_that_is_not_deep_enough_says_so),
        cmocka_unit_test(refs_may_be_in_a_reftable),
        cmocka_unit_test(another_users_repository_needs_gits_consent),
        cmocka_unit_test(sha256_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
