/* Nothing is ever lost between clones. */
#include "tests/support/stored.h"

#define CLONE(folder, how) "git clone -q " how " $ORIGIN ../" folder " && cd ../" folder " && "

static void install_hook(Sandbox *sandbox, const char *script)
{
    g_autofree char *text = g_strconcat("#!/bin/sh\n", script, NULL);
    sandbox_write(sandbox, "../origin.git/hooks/pre-receive", text);
    sandbox_sh(sandbox, "chmod +x ../origin.git/hooks/pre-receive");
}

TEST(saving_creates_the_branch_and_touches_nothing_else)
{
    g_autoptr(Sandbox) sandbox = stored_project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, CLONE("ci", "--depth 1") "echo 1 >staged && git add staged && echo 120 >cost");
    const char *snapshot = "git status --short; git for-each-ref | grep -v benchbot-data; cat .git/shallow .git/HEAD "
                           ".git/config; git ls-files --stage; ls .git";
    sandbox_sh(sandbox, "cd ../ci && (%s) >../before && " SAVE " --push && (%s) | diff ../before -", snapshot,
               snapshot);
    sandbox_sh(sandbox,
               "cd ../ci && git fsck --strict && git show benchbot-data && rmdir \"$TMPDIR\" && mkdir \"$TMPDIR\"");
    assert_contains(sandbox->out, "\"samples\":[120000000,120000000,120000000]");
    assert_contains(sandbox->out, "\"dirty\":\ttrue");
    assert_int_equal(count_pushed(sandbox), 1);
}

TEST(a_dry_run_writes_and_pushes_nothing)
{
    g_autoptr(Sandbox) sandbox = stored_project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, CLONE("other", "") SAVE " --push");
    sandbox_sh(sandbox, "find .git -type f | sort >../before && " SAVE " --baseline main --push --dry-run && " SAVE
                        " --store data --dry-run && benchbot baseline prune main --keep 0 --push --dry-run && "
                        "find .git -type f | sort | diff ../before - && test ! -e data");
    assert_contains(sandbox->out, "Would remove 1 of 1 run ");
    assert_int_equal(count_pushed(sandbox), 1);
}

TEST(sixteen_jobs_pushing_at_once_all_land)
{
    g_autoptr(Sandbox) sandbox = stored_project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, "for job in $(seq 16); do git clone -q --depth 1 $ORIGIN ../job$job; done");
    sandbox_sh(sandbox, SIXTEEN("cd ../job$job && " IMPORT_JOB " --push"));
    assert_int_equal(count_pushed(sandbox), 16);
    sandbox_sh(sandbox,
               "for job in 1 8 16; do git -C ../job$job fsck || exit; done; git -C ../origin.git fsck --strict");
}

TEST(a_rejected_push_is_retried)
{
    g_autoptr(Sandbox) sandbox = stored_project_new(PROJECT_CONFIG);
    install_hook(sandbox, "echo >>attempts; test $(wc -l <attempts) -ge 3");
    sandbox_sh(sandbox, SAVE " --push");
    assert_int_equal(count_pushed(sandbox), 1);
}

TEST(a_push_that_is_always_rejected_fails_and_the_run_goes_with_the_next)
{
    g_autoptr(Sandbox) sandbox = stored_project_new(PROJECT_CONFIG);
    install_hook(sandbox, "echo >>attempts; echo this branch is protected; exit 1");
    sandbox_expect(sandbox, 3, SAVE " --push");
    assert_contains(sandbox->err, "cannot push the branch 'benchbot-data'");
    assert_contains(sandbox->err, "this branch is protected");
    sandbox_sh(sandbox, "test $(wc -l <../origin.git/attempts) = 6 && rm ../origin.git/hooks/pre-receive");
    sandbox_sh(sandbox, CLONE("other", "") SAVE " --push");
    sandbox_sh(sandbox, SAVE " --push");
    assert_int_equal(count_pushed(sandbox), 3);
}

TEST(local_runs_and_origins_are_seen_together)
{
    g_autoptr(Sandbox) sandbox = stored_project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, SAVE " && " CLONE("other", "") SAVE " --push");
    assert_int_equal(count_runs(sandbox, ".", ""), 2);
    assert_int_equal(count_pushed(sandbox), 1);
}

TEST(the_branch_can_be_pushed_by_hand)
{
    g_autoptr(Sandbox) sandbox = stored_project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, SAVE " --push && " CLONE("other", "") SAVE " && git push -q origin benchbot-data");
    assert_int_equal(count_pushed(sandbox), 2);
}

TEST(clones_that_have_only_part_of_the_branch_can_use_it)
{
    static const char *const ways[] = { "--depth 1 --no-single-branch", "--filter=blob:none" };
    g_autoptr(Sandbox) sandbox = stored_project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, SAVE " && " SAVE " --push");
    for (int i = 0; i < 2; i++) {
        sandbox_sh(sandbox, "rm -rf ../part && " CLONE("part", "%s") "true", ways[i]);
        assert_int_equal(count_runs(sandbox, "../part", ""), 2 + 2 * i);
        assert_string_equal(sandbox->err, "");
        sandbox_sh(sandbox, "cd ../part && " SAVE " && " SAVE " --push && git fsck");
        assert_int_equal(count_pushed(sandbox), 4 + 2 * i);
    }
}

TEST(an_origin_out_of_reach_is_a_warning_for_reading_and_an_error_for_pushing)
{
    g_autoptr(Sandbox) sandbox = stored_project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, SAVE " --push && rm -rf ../origin.git");
    assert_int_equal(count_runs(sandbox, ".", ""), 1);
    assert_contains(sandbox->err, "cannot fetch the branch 'benchbot-data'");
    sandbox_expect(sandbox, 3, "git remote remove origin && " SAVE " --push");
    assert_contains(sandbox->err, "no remote 'origin'");
    assert_int_equal(count_runs(sandbox, ".", ""), 2);
}

TEST(pruned_runs_do_not_come_back_from_a_stale_clone)
{
    g_autoptr(Sandbox) sandbox = stored_project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, "for month in 1 2 3 4; do sh bench | "
                        "benchbot baseline import main - --date 2020-0$month-01 --push || exit; done && " SAVE);
    sandbox_sh(sandbox, CLONE("other", "--depth 1") "benchbot baseline prune main --keep 1 --push");
    assert_int_equal(count_pushed(sandbox), 1);
    assert_int_equal(count_runs(sandbox, ".", ""), 2);
    sandbox_sh(sandbox, SAVE " --push");
    assert_int_equal(count_pushed(sandbox), 3);
    sandbox_sh(sandbox, "benchbot baseline prune main --keep 0 --push && git fsck --strict && " SAVE " --push");
    assert_int_equal(count_pushed(sandbox), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saving_creates_the_branch_and_touches_nothing_else),
        cmocka_unit_test(a_dry_run_writes_and_pushes_nothing),
        cmocka_unit_test(sixteen_jobs_pushing_at_once_all_land),
        cmocka_unit_test(a_rejected_push_is_retried),
        cmocka_unit_test(a_push_that_is_always_rejected_fails_and_the_run_goes_with_the_next),
        cmocka_unit_test(local_runs_and_origins_are_seen_together),
        cmocka_unit_test(the_branch_can_be_pushed_by_hand),
        cmocka_unit_test(clones_that_have_only_part_of_the_branch_can_use_it),
        cmocka_unit_test(an_origin_out_of_reach_is_a_warning_for_reading_and_an_error_for_pushing),
        cmocka_unit_test(pruned_runs_do_not_come_back_from_a_stale_clone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
