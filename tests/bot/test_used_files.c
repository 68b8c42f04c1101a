/* What follows from the files that a suite uses: fresh copies, and noticing that both sides run the same code. */
#include "tests/support/project.h"

/* A link keeps each old file alive, so that its inode's number is not used again. */
static void expect_fresh_copies(Sandbox *sandbox, const char *arguments)
{
    sandbox_write(
        sandbox, "benchbot.yml",
        "rounds: 3\n"
        "build: cp /bin/sh used && cp /bin/sh unused && touch -d 2020-01-01 used && chmod 750 used\n"
        "suites:\n"
        "  - name: suite\n"
        "    format: command\n"
        "    run: ./used -c 'stat -c \"%n %a %y %i\" used unused >>$ROOT/seen; ln used old$$; ln unused other$$'\n");
    sandbox_sh(sandbox, "rm -f $ROOT/seen; benchbot run %s --json ../report >/dev/null", arguments);
    sandbox_sh(sandbox, "sort -u $ROOT/seen | grep -c '^used 750 2020-01-01'; sort -u $ROOT/seen | grep -c ^unused");
    g_autofree char *text = sandbox_read(sandbox, "../report");
    g_autoptr(cJSON) report = json_parse(text, NULL);
    double plain_rounds = json_number(cJSON_GetArrayItem(json_member(report, "suites"), 0), "plain_rounds");
    /* A plain pass starts on the last round's copies. */
    g_autofree char *expected = g_strdup_printf("%.0f\n2\n", plain_rounds > 0 ? 8 + 2 * (plain_rounds - 1) : 8);
    assert_string_equal(sandbox->out, expected);
}

TEST(a_program_that_is_used_is_a_new_file_in_every_round)
{
    g_autoptr(Sandbox) sandbox = project_new("");
    expect_fresh_copies(sandbox, "--method alternate");
    expect_fresh_copies(sandbox, "--method together");
}

static void expect_same_code(Sandbox *sandbox, const char *file)
{
    sandbox_sh(sandbox, "benchbot run --markdown -");
    assert_contains(sandbox->out, "### ⚠️ Both sides may have run the same code");
    assert_contains(sandbox->out, file);
    assert_lacks(sandbox->out, "Geomean");
}

static Sandbox *project_that_runs(const char *build, const char *run)
{
    g_autofree char *config =
        g_strdup_printf("rounds: 2\nbuild: %s\nsuites:\n  - name: suite\n    run: %s\n", build, run);
    Sandbox *sandbox = project_new(config);
    sandbox_write(sandbox, "cost", "200");
    return sandbox;
}

TEST(a_path_into_the_users_own_tree_is_noticed)
{
    g_autoptr(Sandbox) sandbox = project_that_runs("'true'", "cd $ROOT/work && sh bench");
    expect_same_code(sandbox, "/work/cost");
}

TEST(an_install_that_points_at_one_checkout_is_noticed)
{
    g_autoptr(Sandbox) sandbox = project_that_runs("ln -sfn $PWD $ROOT/installed", "cd $ROOT/installed && sh bench");
    expect_same_code(sandbox, "from the checkout of the baseline");
}

TEST(an_installed_copy_is_noticed)
{
    g_autoptr(Sandbox) sandbox = project_that_runs("cp bench cost $ROOT", "cd $ROOT && sh bench");
    expect_same_code(sandbox, "/cost");
}

TEST(a_program_that_both_builds_write_to_one_place_is_noticed)
{
    g_autoptr(Sandbox) sandbox =
        project_that_runs("rm -f $ROOT/tool && cp /bin/echo $ROOT/tool", "$ROOT/tool 'BenchmarkA 1 100.5 ns/op'");
    expect_same_code(sandbox, "/tool");
}

TEST(shared_tools_and_changes_that_a_suite_does_not_use_raise_no_doubt)
{
    g_autoptr(Sandbox) sandbox = project_that_runs("rm -f $ROOT/tool && cp /bin/sh $ROOT/tool", "$ROOT/tool bench");
    g_autoptr(cJSON) changed = project_run(sandbox, 0, "");
    assert_verdict(changed, "regressed");
    assert_null(json_member(changed, "same_code"));

    sandbox_sh(sandbox, "git checkout -q cost && echo text >README.md && git add README.md");
    g_autoptr(cJSON) documented = project_run(sandbox, 0, "");
    assert_verdict(documented, "unchanged");
    assert_null(json_member(documented, "same_code"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_program_that_is_used_is_a_new_file_in_every_round),
        cmocka_unit_test(a_path_into_the_users_own_tree_is_noticed),
        cmocka_unit_test(an_install_that_points_at_one_checkout_is_noticed),
        cmocka_unit_test(an_installed_copy_is_noticed),
        cmocka_unit_test(a_program_that_both_builds_write_to_one_place_is_noticed),
        cmocka_unit_test(shared_tools_and_changes_that_a_suite_does_not_use_raise_no_doubt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
