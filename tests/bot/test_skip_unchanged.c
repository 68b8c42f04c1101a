/* `skip-unchanged: true`. */
#include "tests/support/project.h"

/* Its build writes the checkout's path into a product, and its launch reads back a file that it wrote. */
static Sandbox *skipping_project(void)
{
    Sandbox *sandbox = project_new("skip-unchanged: true\nrounds: 2\nbuild: (echo \"# $PWD\"; cat source) >product\n"
                                   "suites:\n- {name: s, run: 'echo >>$ROOT/launches; sh product >made; cat made'}\n");
    sandbox_sh(
        sandbox,
        "echo 'sh bench; test -e flag || cat optional link >/dev/null 2>&1 || :' >source; echo a >README; echo a >optional; ln -s optional link");
    sandbox_commit(sandbox, "set up");
    sandbox_sh(sandbox, "git branch -f main");
    return sandbox;
}

TEST(a_change_that_the_suite_does_not_use_costs_one_launch)
{
    g_autoptr(Sandbox) sandbox = skipping_project();
    sandbox_sh(sandbox, "echo b >README; echo c >NOTES; git add NOTES");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--markdown ../comment");
    assert_verdict(report, "unchanged");
    assert_string_equal(json_string(report_suite(report, "s"), "stop_reason"), "unaffected");
    sandbox_sh(sandbox, "test $(wc -l <../launches) = 1; cat ../comment");
    assert_contains(sandbox->out, "1 suite uses nothing that changed, and was not measured");
}

TEST(a_saved_report_of_skipped_suites_reads_back_as_that)
{
    g_autoptr(Sandbox) sandbox = skipping_project();
    sandbox_sh(
        sandbox,
        "echo b >README; benchbot run --json ../saved.json; benchbot report --dry-run --markdown - ../saved.json");
    assert_contains(sandbox->out, "✅ 1 suite uses nothing that changed");
}

TEST(whatever_may_reach_the_suite_has_it_measured)
{
    static const char *const changes[][2] = {
        { "echo 101 >cost", "" },
        { "echo : >>source", "" },
        { "git rm -q optional", "" },
        { "touch flag; git add flag", "" },
        { "ln -sf cost link", "" },
        { "echo '# new' >>benchbot.yml", "" },
        { ":", "--save main --both-sides --store ../store" },
        { ":", "--head-env A=1" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_autoptr(Sandbox) sandbox = skipping_project();
        sandbox_sh(sandbox, "echo b >README; %s", changes[i][0]);
        if (*changes[i][1])
            sandbox_commit(sandbox, "change");
        g_autoptr(cJSON) report = project_run(sandbox, 0, changes[i][1]);
        if (json_number(report_suite(report, "s"), "rounds") != 2)
            fail_at(__FILE__, __LINE__, "not measured after: %s %s", changes[i][0], changes[i][1]);
    }
}

TEST(a_product_outside_the_checkout_has_it_measured)
{
    g_autoptr(Sandbox) sandbox = project_new(
        "skip-unchanged: true\nrounds: 2\nbuild: cp cost $ROOT/installed; sleep 0.02\n"
        "suites:\n- {name: s, run: 'cat bench >/dev/null; cat $ROOT/installed', patterns: [{name: a, match: '(\\d+)', unit: ms}]}\n");
    sandbox_write(sandbox, "cost", "200");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "");
    assert_int_equal(json_number(report_suite(report, "s"), "rounds"), 2);
}

TEST(a_suite_that_fails_on_the_head_is_not_skipped)
{
    g_autoptr(Sandbox) sandbox = project_new("skip-unchanged: true\nsuites: [{name: s, run: sh bench; false}]");
    sandbox_sh(sandbox, "echo a >README.md; git add README.md");
    g_autoptr(cJSON) report = project_run(sandbox, 3, "");
    assert_verdict(report, "failed");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_change_that_the_suite_does_not_use_costs_one_launch),
        cmocka_unit_test(a_saved_report_of_skipped_suites_reads_back_as_that),
        cmocka_unit_test(whatever_may_reach_the_suite_has_it_measured),
        cmocka_unit_test(a_product_outside_the_checkout_has_it_measured),
        cmocka_unit_test(a_suite_that_fails_on_the_head_is_not_skipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
