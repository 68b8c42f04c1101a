#include "tests/support/project.h"

static Sandbox *sandbox_with_files(void)
{
    Sandbox *sandbox = sandbox_new();
    sandbox_write(sandbox, "old.json", "[{\"name\": \"größe\", \"value\": 4, \"unit\": \"ms\"}]");
    sandbox_write(sandbox, "base.json", "[{\"name\": \"größe\", \"value\": 2, \"unit\": \"ms\"}]");
    sandbox_write(sandbox, "head.json", "[{\"name\": \"größe\", \"value\": 2100, \"unit\": \"µs\"}]");
    return sandbox;
}

TEST(a_wrong_call_exits_2_with_a_suggestion)
{
    static const char *const cases[][2] = {
        { "", "usage: benchbot" },
        { "comapre", "did you mean 'compare'?" },
        { "run --dryrun", "unknown option '--dryrun'; did you mean '--dry-run'?" },
        { "run --rounds", "--rounds" },
        { "run stray", "unexpected argument 'stray'" },
        { "run --", "give the command to time" },
        { "read --rounds 3 base.json", "unknown option '--rounds'" },
        { "compare base.json", "name the baseline's results and the head's" },
        { "compare base.json nope.json", "cannot read 'nope.json'" },
        { "compare base.json head.json --threshold 5", "--threshold: '5' is not a percentage" },
        { "compare base.json head.json --filter '('", "--filter: " },
        { "compare base.json head.json --json - --markdown -", "give each its own file" },
    };
    g_autoptr(Sandbox) sandbox = sandbox_with_files();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        sandbox_expect(sandbox, 2, "benchbot %s", cases[i][0]);
        assert_contains(sandbox->err, cases[i][1]);
        assert_string_equal(sandbox->out, "");
    }
}

TEST(help_lists_only_the_commands_own_options)
{
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_sh(sandbox, "benchbot read --help");
    assert_contains(sandbox->out, "--input-format NAME");
    assert_lacks(sandbox->out, "--rounds");
}

TEST(files_are_compared_outside_a_repository_in_any_locale)
{
    g_autoptr(Sandbox) sandbox = sandbox_with_files();
    sandbox_expect(sandbox, 1,
                   "LC_ALL=C benchbot compare base.json - --filter ö --fail-on regression --json - <head.json");
    g_autoptr(cJSON) report = sandbox_json(sandbox);
    assert_near(json_number(report_benchmark(report, "größe"), "change"), 0.05, 1e-12);
    sandbox_sh(sandbox, "benchbot compare base.json head.json --threshold 10%% --fail-on regression");
}

TEST(earlier_files_become_columns)
{
    g_autoptr(Sandbox) sandbox = sandbox_with_files();
    sandbox_sh(sandbox, "benchbot compare old.json base.json head.json");
    assert_contains(sandbox->out, "old.json");
    assert_contains(sandbox->out, "4.00 ms");
}

TEST(read_borrows_a_suites_reader_from_the_nearest_configuration)
{
    g_autoptr(Sandbox) sandbox =
        project_new(PROJECT_CONFIG "    patterns: [{name: rate, match: '(\\d+) rows', unit: rows/s}]\n");
    sandbox_write(sandbox, "deep/log.txt", "read 250 rows\n");
    sandbox_sh(sandbox, "cd deep && benchbot read --suite suite log.txt");
    g_autoptr(cJSON) results = sandbox_json(sandbox);
    assert_near(json_number(cJSON_GetArrayItem(results, 0), "value"), 250, 0);
    sandbox_expect(sandbox, 2, "benchbot read --suite suit deep/log.txt");
    assert_contains(sandbox->err, "did you mean 'suite'?");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_call_exits_2_with_a_suggestion),
        cmocka_unit_test(help_lists_only_the_commands_own_options),
        cmocka_unit_test(files_are_compared_outside_a_repository_in_any_locale),
        cmocka_unit_test(earlier_files_become_columns),
        cmocka_unit_test(read_borrows_a_suites_reader_from_the_nearest_configuration),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
