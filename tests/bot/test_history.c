#include "tests/support/stored.h"

static const double step[] = { 100, 101, 99, 100, 102, 100, 120, 121, 119, 120, 122, 120 };

static Sandbox *with_step(const char *name)
{
    Sandbox *sandbox = project_new(PROJECT_CONFIG);
    write_action_history(sandbox, "past.json", name, step, G_N_ELEMENTS(step));
    sandbox_sh(sandbox, "benchbot baseline import main past.json");
    return sandbox;
}

TEST(a_change_is_listed_with_its_commit)
{
    g_autoptr(Sandbox) sandbox = with_step("work");
    sandbox_sh(sandbox, "benchbot history");
    assert_string_equal(
        sandbox->out,
        "main: 12 runs on an unknown machine\n"
        "  Benchmark: work\n"
        "    0000000..0000000  2023-11-20  regressed  +20.0%  100.0 ms → 120.0 ms\n"
        "      benchbot bisect --base 000000000000 --head 000000000000 --filter '^(work)$' --suite Benchmark\n");
    sandbox_sh(sandbox, "benchbot history main --json -");
    g_autoptr(cJSON) history = sandbox_json(sandbox);
    const cJSON *change = cJSON_GetArrayItem(json_member(report_benchmark(history, "work"), "changes"), 0);
    assert_true(g_str_has_suffix(json_string(change, "commit"), "006"));
    assert_true(g_str_has_suffix(json_string(change, "previous_commit"), "005"));
    assert_near(json_number(change, "change"), 0.2, 1e-9);
}

TEST(runs_are_in_the_order_of_their_commits_whenever_they_were_measured)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, "for day in 1 2 3 4 5 6; do echo $((day > 3 ? 50 : 100)) >cost && "
                        "GIT_COMMITTER_DATE=2020-01-0${day}T12:00Z git commit -qam \"Day $day\" --allow-empty; done; "
                        "for back in 0 1 2 3 4 5; do benchbot run --save main --head HEAD~$back >/dev/null; done; "
                        "benchbot history");
    assert_contains(sandbox->out, "2020-01-04  improved");
    assert_contains(sandbox->out, "Day 4\n");
    assert_lacks(sandbox->out, "bisect");
}

/* Eight commits of one date, measured from the newest to the oldest. The fifth is slower, and v1 is before it. */
#define REBASED                                                                                                         \
    "for n in $(seq 8); do echo $((n > 4 ? 150 : 100)) >cost && "                                                       \
    "GIT_COMMITTER_DATE=2020-01-01T12:00Z git commit -qam \"Number $n\" --allow-empty; done; git tag -am 1 v1 HEAD~5; " \
    "for back in 0 1 2 3 4 5 6 7; do benchbot run --save main --head HEAD~$back >/dev/null; done; "

TEST(commits_of_one_date_are_in_the_order_of_their_ancestry)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, REBASED "benchbot history");
    assert_contains(sandbox->out, "regressed  +50.0%  100.0 ms → 150.0 ms  Number 5\n");
    assert_lacks(sandbox->err, "dates");
}

TEST(a_shallow_clone_gets_the_order_and_the_tags_from_origin)
{
    g_autoptr(Sandbox) sandbox = stored_project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, REBASED
               "git push -q origin main benchbot-data v1 && git clone -q --depth 1 -b main $ORIGIN ../shallow && "
               "cd ../shallow && benchbot history --html site && git tag && cat site/history.js >&2");
    assert_contains(sandbox->out, "regressed  +50.0%  100.0 ms → 150.0 ms  Number 5\n");
    assert_lacks(sandbox->out, "v1");
    assert_contains(sandbox->err,
                    "\"subject\":\"Number 3\",\"day\":\"2020-01-01\",\"tags\":[{\"name\":\"v1\",\"exact\":true}]");
}

TEST(an_order_that_rests_on_dates_is_warned_of)
{
    g_autoptr(Sandbox) sandbox = with_step("work");
    sandbox_sh(sandbox, "benchbot history");
    assert_contains(sandbox->err, "12 of the 12 stored commits cannot be found here");
}

TEST(names_platforms_and_units_are_never_mixed)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, "add() { for day in 1 2 3 4 5 6; do echo $1 >cost; sh bench | sed s/ms/$2/ | "
                        "benchbot baseline import $3 - --date 2020-0$4-0$day >&2; done; }; "
                        "add 100 ms main 1; add 200 ms 'main --platform arm' 2; add 300 ms v1 3; add 400 bytes main 4; "
                        "benchbot history");
    assert_string_equal(sandbox->out, "main: 12 runs on an unknown machine\n  No change found in 1 benchmark.\n"
                                      "  The suites no longer have 1 benchmark.\n"
                                      "  Geomean: 100.0% of the first run's performance.\n\n"
                                      "main [arm]: 6 runs on an unknown machine\n  No change found in 1 benchmark.\n\n"
                                      "v1: 6 runs on an unknown machine\n  No change found in 1 benchmark.\n");
    sandbox_sh(sandbox, "benchbot history --platform arm");
    assert_lacks(sandbox->out, "v1");
}

TEST(an_empty_store_says_how_to_fill_it)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, "benchbot history nightly --html site && test -s site/index.html");
    assert_contains(sandbox->out, "'benchbot run --save nightly' stores one");
}

TEST(the_dashboard_replaces_no_file_but_its_own)
{
    static const char *const others[] = {
        "echo mine >index.html",
        "touch index.html",
        "echo mine >dashboard.css",
        "echo mine >history.js",
        "ln -s ../own/index.html .",
        "ln -s ../nowhere chart.js",
        "mkdir text.js",
        "cp ../own/* . && sed -i s/Benchmark/My/ index.html",
    };
    g_autoptr(Sandbox) sandbox = with_step("work");
    sandbox_sh(sandbox, "benchbot history --html own");
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        sandbox_sh(sandbox, "rm -rf site before; mkdir site; (cd site && %s) && cp -a site before", others[i]);
        sandbox_expect(sandbox, 2, "benchbot history --html site");
        assert_contains(sandbox->err, "is not as benchbot wrote it");
        sandbox_sh(sandbox, "diff -r --no-dereference before site && test ! -e nowhere");
    }
}

TEST(an_earlier_dashboard_is_brought_up_to_date)
{
    g_autoptr(Sandbox) sandbox = with_step("work");
    sandbox_sh(sandbox, "set -e; benchbot history --html fresh; benchbot history other --html site\n"
                        "cp '" SOURCE_ROOT "/tests/fixtures/dashboard/unsealed-index.html' site/index.html\n"
                        "echo mine | tee site/CNAME >fresh/CNAME; benchbot history --html site; diff -r fresh site");
}

TEST(names_stay_text)
{
    g_autoptr(Sandbox) sandbox = with_step("</script>\033[2J\nx");
    sandbox_sh(sandbox, "benchbot history --html site && cat site/history.js >&2");
    assert_lacks(sandbox->out, "\033");
    assert_lacks(sandbox->out, "\nx");
    assert_lacks(sandbox->err, "<");
}

TEST(commits_link_to_the_origins_page_without_its_credentials)
{
    static const char *const origins[][2] = {
        { "https://me:secret@git.invalid:8443/octo/demo.git",
          "{\"repository\":\"https://git.invalid:8443/octo/demo\"" },
        { "git@git.invalid:octo/demo.git", "{\"repository\":\"https://git.invalid/octo/demo\"" },
        { "ssh://git@git.invalid:22/octo/demo/", "{\"repository\":\"https://git.invalid/octo/demo\"" },
        { "file:///srv/demo.git", "{\"timelines\"" },
        { "../demo.git", "{\"timelines\"" },
    };
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    for (size_t i = 0; i < G_N_ELEMENTS(origins); i++) {
        sandbox_sh(
            sandbox,
            "git config remote.origin.url %s && benchbot history --store data --html site && cat site/history.js",
            origins[i][0]);
        assert_contains(sandbox->out, origins[i][1]);
    }
}

TEST(a_change_across_several_commits_comes_with_a_command_that_finds_it)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, "for n in $(seq 18); do echo $((n > 10 ? 150 : 100)) >cost && "
                        "GIT_COMMITTER_DATE=2020-01-$((n + 10))T12:00Z git commit -qam \"Number $n\" --allow-empty; "
                        "test $((n %% 3)) != 0 || benchbot run --save main >/dev/null; done; "
                        "benchbot history | grep 'benchbot bisect' | sh");
    assert_contains(sandbox->out, "(Number 11)");
}

TEST(the_comment_links_a_regression_to_the_dashboard_that_the_trusted_configuration_names)
{
    g_autoptr(Sandbox) sandbox = project_new("dashboard: https://octo.example/demo/\n" PROJECT_CONFIG);
    sandbox_sh(sandbox,
               "sed -i 's/work/a) b\\&c#d/' bench && git commit -qam Rename && benchbot run --base HEAD --markdown -");
    assert_lacks(sandbox->out, "octo.example");
    sandbox_sh(sandbox, "echo 200 >cost && benchbot run --base HEAD --platform arm --json ../report.json --markdown -");
    assert_contains(sandbox->out, "**History:** [`a) b&c#d`](https://octo.example/demo/"
                                  "#benchmark=a%29%20b%26c%23d&suite=suite&platform=arm)\n");
    sandbox_sh(sandbox, "! grep octo.example ../report.json && sed -i s/octo/other/ benchbot.yml && "
                        "benchbot report --dry-run ../report.json --markdown -");
    assert_contains(sandbox->out, "](https://other.example/demo/#benchmark=a%29");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_change_is_listed_with_its_commit),
        cmocka_unit_test(runs_are_in_the_order_of_their_commits_whenever_they_were_measured),
        cmocka_unit_test(commits_of_one_date_are_in_the_order_of_their_ancestry),
        cmocka_unit_test(a_shallow_clone_gets_the_order_and_the_tags_from_origin),
        cmocka_unit_test(an_order_that_rests_on_dates_is_warned_of),
        cmocka_unit_test(names_platforms_and_units_are_never_mixed),
        cmocka_unit_test(an_empty_store_says_how_to_fill_it),
        cmocka_unit_test(the_dashboard_replaces_no_file_but_its_own),
        cmocka_unit_test(an_earlier_dashboard_is_brought_up_to_date),
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(commits_link_to_the_origins_page_without_its_credentials),
        cmocka_unit_test(a_change_across_several_commits_comes_with_a_command_that_finds_it),
        cmocka_unit_test(the_comment_links_a_regression_to_the_dashboard_that_the_trusted_configuration_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
