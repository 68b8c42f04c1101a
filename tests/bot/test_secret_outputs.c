/* That each output hides secrets. tests/report/test_secrets.c has what counts as one. */
#include "tests/support/stored.h"

#define SECRET "made.up'Value77"
#define TELLTALE "Value77"

static Sandbox *project_that_prints_the_secret(void)
{
    Sandbox *sandbox = project_new("rounds: 9\nsuites: [{name: s, run: cat r.json >&2; cat r.json}]");
    sandbox_write(sandbox, "r.json",
                  "[{\"name\": \"a " SECRET "\", \"value\": 10, \"unit\": \"" SECRET "\", \"group\": \"" SECRET "\", "
                  "\"params\": {\"b\": 1, \"" SECRET "\": \"" SECRET "\"}}]");
    sandbox_commit(sandbox, "results");
    return sandbox;
}

TEST(no_file_and_no_log_of_a_run_holds_a_secret)
{
    g_autoptr(Sandbox) sandbox = project_that_prints_the_secret();
    sandbox_setenv(sandbox, "API_TOKEN", SECRET "\r\n");
    sandbox_sh(sandbox, "set -e; mkdir ../out; exec >../out/log 2>&1; benchbot run --save main --store ../out/store\n"
                        "benchbot read r.json; sed -i s/10/20/ r.json\n"
                        "benchbot run --json ../out/json --markdown ../out/comment --html ../out/flames");
    sandbox_sh(sandbox, "grep -r . ../out");
    assert_contains(sandbox->out, ",\"***API_TOKEN***\":\"***API_TOKEN***\"}");
    assert_lacks(sandbox->out, TELLTALE);
}

TEST(a_stored_run_is_the_baseline_whether_or_not_the_word_was_a_secret_then)
{
    static const char *const earlier[] = { "API_TOKEN=", "" };
    for (size_t i = 0; i < G_N_ELEMENTS(earlier); i++) {
        g_autoptr(Sandbox) sandbox = project_that_prints_the_secret();
        sandbox_setenv(sandbox, "API_TOKEN", SECRET);
        sandbox_sh(sandbox,
                   "sed -i 's/\"unit\": \"[^\"]*/\"unit\": \"ns/' r.json && git commit -qam unit && "
                   "%s benchbot run --save main --store ../store && sed -i s/10/20/ r.json",
                   earlier[i]);
        g_autoptr(cJSON) report = project_run(sandbox, 0, "--baseline main --store ../store");
        assert_string_equal(json_string(report, "verdict"), "regressed");
    }
}

TEST(the_history_hides_a_secret_that_its_store_holds)
{
    static const double step[] = { 100, 101, 99, 100, 102, 100, 120, 121, 119, 120, 122, 120 };
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    write_action_history(sandbox, "past.json", SECRET, step, G_N_ELEMENTS(step));
    sandbox_sh(sandbox, "benchbot baseline import main past.json");
    sandbox_setenv(sandbox, "API_TOKEN", SECRET);
    sandbox_sh(sandbox, "benchbot history --html site --json - && benchbot baseline list --json - && cat site/*");
    assert_contains(sandbox->out, "benchbot bisect");
    assert_lacks(sandbox->out, TELLTALE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_file_and_no_log_of_a_run_holds_a_secret),
        cmocka_unit_test(a_stored_run_is_the_baseline_whether_or_not_the_word_was_a_secret_then),
        cmocka_unit_test(the_history_hides_a_secret_that_its_store_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
