/* Nothing is ever lost from a local store. */
#include "tests/support/stored.h"

TEST(sixteen_saves_at_once_in_one_place_all_land)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, SIXTEEN(IMPORT_JOB " && " IMPORT_JOB " --store data"));
    assert_int_equal(count_runs(sandbox, ".", ""), 16);
    assert_int_equal(count_runs(sandbox, ".", "--store data"), 16);
}

TEST(what_a_killed_writer_leaves_behind_stops_nothing)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, SAVE " && touch .git/refs/heads/benchbot-data.lock && " SAVE);
    assert_int_equal(count_runs(sandbox, ".", ""), 2);
    sandbox_sh(sandbox, SAVE " --store data && for f in data/runs/*/*/*; do head -c 50 $f >$f.X1Y2Z3; done");
    assert_int_equal(count_runs(sandbox, ".", "--store data"), 1);
    assert_string_equal(sandbox->err, "");
}

TEST(a_damaged_file_is_named_and_neither_replaced_nor_pruned)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    const char *import = "sh bench | benchbot baseline import main - --store data --date 2026-01-31";
    sandbox_sh(sandbox, "%s && truncate -s 100 data/runs/main/*/* && echo junk >data/runs/main/stray.json", import);
    sandbox_sh(sandbox, "%s && " SAVE " --store data", import);
    assert_int_equal(count_runs(sandbox, ".", "--store data"), 1);
    assert_contains(sandbox->err, "skipped the damaged file 'runs/main/2026-01/20260131T000000.000000Z-none-");
    assert_contains(sandbox->err, "skipped the damaged file 'runs/main/stray.json'");
    sandbox_sh(sandbox, "benchbot baseline prune main --keep 0 --store data && cat data/runs/main/*/* | wc -c");
    assert_string_equal(sandbox->out, "Removed 1 of 1 run from the folder 'data'.\n100\n");
    assert_contains(sandbox->err, "damaged");
}

TEST(a_file_from_a_newer_version_is_refused)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, SAVE " --store data && sed -i '/schema/s/1/2/' data/runs/main/*/*");
    static const char *const commands[] = { "run --baseline main", "baseline list", "baseline prune --keep 0",
                                            "history" };
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        sandbox_expect(sandbox, 3, "benchbot %s --store data", commands[i]);
        assert_contains(sandbox->err, "'runs/main/");
        assert_contains(sandbox->err, "from a newer version of benchbot");
    }
    sandbox_sh(sandbox, SAVE " --store data && test $(find data -type f | wc -l) = 2");
}

TEST(odd_names_stay_inside_the_store)
{
    static const char *const names[] = { "..", "../../x", "/abs", ".git", "git~1", "release/1.0", "é %41*" };
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        sandbox_setenv(sandbox, "NAME", names[i]);
        sandbox_sh(sandbox, "sh bench >../r; benchbot baseline import \"$NAME\" ../r && "
                            "benchbot baseline import \"$NAME\" ../r --store data");
        assert_int_equal(count_runs(sandbox, ".", "\"$NAME\""), 1);
        assert_contains(sandbox->out, names[i]);
    }
    sandbox_sh(sandbox, "git fsck --strict && test $(ls -d data/runs/*/*/*.json | wc -l) = %zu", G_N_ELEMENTS(names));
    sandbox_expect(sandbox, 2, "benchbot run --save ''");
    sandbox_expect(sandbox, 2, "benchbot run --save $(printf %%0300d 1)");
    assert_contains(sandbox->err, "too long");
}

TEST(secrets_are_not_stored)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG "    env: {API_TOKEN: abc, THREADS: '4'}\n");
    sandbox_sh(sandbox, SAVE " --env DB_PASSWORD=hunter2 --env URL=https://me:hunter3@db/ >/dev/null && "
                             "git show benchbot-data");
    assert_contains(sandbox->out, "\"THREADS=4\"");
    assert_contains(sandbox->out, "\"API_TOKEN=***\"");
    assert_lacks(sandbox->out, "hunter");
}

TEST(pruning_keeps_the_newest_of_each_name_platform_and_suite)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox,
               "sh bench >../r; for day in 1 2 3; do for how in v1 main 'main --platform arm' 'main --suite suite'; "
               "do benchbot baseline import $how ../r --date 2020-01-0$day || exit; done; done; "
               "benchbot baseline import v1 ../r --date $(date -I)");
    sandbox_expect(sandbox, 2, "benchbot baseline prune");
    sandbox_sh(sandbox, "benchbot baseline prune main --keep 2");
    assert_contains(sandbox->out, "Removed 3 of 9 runs");
    sandbox_sh(sandbox, "benchbot baseline prune --keep 1 --older-than 30 >/dev/null && benchbot baseline list");
    assert_contains(sandbox->out, "2020-01-03");
    assert_lacks(sandbox->out, "2020-01-02");
    assert_int_equal(count_runs(sandbox, ".", ""), 4);
    sandbox_sh(sandbox, "benchbot baseline prune --older-than 30");
    assert_int_equal(count_runs(sandbox, ".", "main"), 3);
    sandbox_sh(sandbox, "benchbot baseline prune main --older-than 30");
    assert_int_equal(count_runs(sandbox, ".", "v1"), 1);
    assert_int_equal(count_runs(sandbox, ".", "main"), 0);
}

TEST(a_checked_out_branch_is_not_moved)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, SAVE " && git worktree add -q ../data benchbot-data");
    sandbox_expect(sandbox, 3, SAVE);
    assert_contains(sandbox->err, "is checked out");
    assert_int_equal(count_runs(sandbox, ".", "--store ../data"), 1);
}

TEST(wrong_calls_say_what_to_do)
{
    static const char *const cases[][2] = {
        { "baseline", "expected one of: list, import, prune" },
        { "baseline lsit", "did you mean 'list'?" },
        { "baseline list --keep 1", "'baseline list' does not take --keep" },
        { "baseline list a b", "unexpected argument 'b'" },
        { "baseline list --store cost", "--store takes a folder" },
        { "baseline import cost", "name the baseline and the file" },
        { "baseline prune --keep few", "--keep takes a whole number" },
        { "baseline prune --keep 1 --store data --push", "drop one of them" },
    };
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        sandbox_expect(sandbox, 2, "benchbot %s", cases[i][0]);
        assert_contains(sandbox->err, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sixteen_saves_at_once_in_one_place_all_land),
        cmocka_unit_test(what_a_killed_writer_leaves_behind_stops_nothing),
        cmocka_unit_test(a_damaged_file_is_named_and_neither_replaced_nor_pruned),
        cmocka_unit_test(a_file_from_a_newer_version_is_refused),
        cmocka_unit_test(odd_names_stay_inside_the_store),
        cmocka_unit_test(secrets_are_not_stored),
        cmocka_unit_test(pruning_keeps_the_newest_of_each_name_platform_and_suite),
        cmocka_unit_test(a_checked_out_branch_is_not_moved),
        cmocka_unit_test(wrong_calls_say_what_to_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
