/* However a suite or benchbot itself ends, no process and no scratch folder stays, and no other result is lost. */
#include <signal.h>

#include "tests/support/project.h"

/* Starts a child and a daemon, each of which holds the suite's pipes and notes its pid. */
static const char linger[] = "sleep 600 & echo $! >>$ROOT/pids\n"
                             "setsid sleep 600 & echo $! >>$ROOT/pids\n"
                             "mkdir -p locked/in; chmod 0 locked\n";

static Sandbox *project_with(const char *unruly_suite)
{
    g_autofree char *config = g_strconcat(PROJECT_CONFIG "  - name: unruly\n", unruly_suite, NULL);
    Sandbox *sandbox = project_new(config);
    sandbox_write(sandbox, "../linger", linger);
    return sandbox;
}

static void assert_nothing_is_left(Sandbox *sandbox)
{
    sandbox_sh(sandbox, "test -s ../pids && for pid in $(cat ../pids); do ! kill -0 $pid || exit; done && ls $TMPDIR");
    assert_string_equal(sandbox->out, "");
}

static void assert_unruly_fails(Sandbox *sandbox, const char *error)
{
    g_autoptr(cJSON) report = project_run(sandbox, 3, "");
    assert_contains(side_text(report_suite(report, "unruly"), "head", "error"), error);
    assert_near(side_value(report_benchmark(report, "work"), "head"), 100e6, 0);
}

TEST(a_daemon_that_holds_the_pipe_does_not_hold_the_run)
{
    g_autoptr(Sandbox) sandbox = project_with("    run: sh $ROOT/linger; sh bench\n");
    sandbox_sh(sandbox, "benchbot run");
    assert_nothing_is_left(sandbox);
}

TEST(a_timeout_kills_all_that_the_suite_started)
{
    g_autoptr(Sandbox) sandbox = project_with("    run: trap '' TERM; sh $ROOT/linger; sleep 600\n    timeout: 0.5s\n");
    assert_unruly_fails(sandbox, "timed out after 0.5 s");
    assert_nothing_is_left(sandbox);
}

TEST(a_suite_that_prints_without_end_is_stopped)
{
    g_autoptr(Sandbox) sandbox = project_with("    run: yes\n");
    assert_unruly_fails(sandbox, "printed more than the limit");
}

TEST(a_suite_that_fills_the_disk_gives_the_room_back)
{
    g_autoptr(Sandbox) sandbox = project_new("rounds: 2\nsuites:\n"
                                             "- {name: unruly, run: sleep 0.05; cat /dev/zero >big, format: command}\n"
                                             "- {name: suite, run: sh bench >out, output: out}\n");
    sandbox_sh(sandbox, "unshare --map-root-user --mount mount -t tmpfs none $TMPDIR && echo can || true");
    if (!*sandbox->out) {
        g_clear_pointer(&sandbox, sandbox_free);
        skip(); /* This system lets no user have a small disk of their own. */
    }
    sandbox_expect(
        sandbox, 3,
        "unshare --map-root-user --mount sh -c 'mount -t tmpfs -o size=8m none $TMPDIR && benchbot run --json -'");
    g_autoptr(cJSON) report = sandbox_json(sandbox);
    assert_string_equal(side_text(report_suite(report, "unruly"), "head", "error"), "the suite filled the disk");
    assert_near(side_value(report_benchmark(report, "work"), "head"), 100e6, 0);
}

TEST(a_suite_that_kills_its_own_group_harms_only_itself)
{
    g_autoptr(Sandbox) sandbox = project_with("    run: kill -TERM $PPID; kill -KILL 0\n");
    assert_unruly_fails(sandbox, "killed by a signal");
}

static void signal_while_measuring(Sandbox *sandbox, int number)
{
    sandbox_expect(sandbox, 128 + number,
                   "mkfifo ../ready; benchbot run --json - & read line <../ready; kill -%d $!; wait $!", number);
}

#define HANGING_SUITE "    run: sh $ROOT/linger; echo >$ROOT/ready; sleep 600\n"

TEST(a_cancelled_run_reports_what_it_had)
{
    const int signals[] = { SIGINT, SIGTERM };
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        g_autoptr(Sandbox) sandbox = project_with(HANGING_SUITE);
        signal_while_measuring(sandbox, signals[i]);
        g_autoptr(cJSON) report = sandbox_json(sandbox);
        assert_true(cJSON_IsTrue(json_member(report, "cancelled")));
        assert_near(side_value(report_benchmark(report, "work"), "head"), 100e6, 0);
        assert_nothing_is_left(sandbox);
    }
}

TEST(even_sigkill_leaves_nothing_behind)
{
    g_autoptr(Sandbox) sandbox = project_with(HANGING_SUITE);
    signal_while_measuring(sandbox, SIGKILL);
    assert_nothing_is_left(sandbox);
}

TEST(an_output_deletes_nothing_through_a_link_that_leaves_the_checkout)
{
    static const char *const suites[] = { "output: results/*.json", "output: results/old.json", "output: '*/*.json'",
                                          "dir: results, output: '*.json'" };
    for (size_t i = 0; i < G_N_ELEMENTS(suites); i++) {
        g_autofree char *config = g_strdup_printf("suites: [{name: s, run: 'true', %s}]", suites[i]);
        g_autoptr(Sandbox) sandbox = project_new(config);
        sandbox_sh(sandbox, "mkdir ../mine; touch ../mine/old.json; ln -s $ROOT/mine results");
        sandbox_expect(sandbox, 3, "benchbot run");
        assert_contains(sandbox->err, "leads out of the checkout through a link");
        sandbox_sh(sandbox, "test -e ../mine/old.json");
    }
}

TEST(a_runner_is_worked_on_under_its_own_temporary_folder)
{
    g_autoptr(Sandbox) sandbox = project_new("rounds: 1\nsuites: [{name: s, run: pwd >$ROOT/place; sh bench}]");
    sandbox_sh(sandbox, "mkdir ../runner; env -u TMPDIR RUNNER_TEMP=$ROOT/runner benchbot run; "
                        "grep \"^$ROOT/runner/benchbot-\" ../place && rmdir ../runner");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_daemon_that_holds_the_pipe_does_not_hold_the_run),
        cmocka_unit_test(a_timeout_kills_all_that_the_suite_started),
        cmocka_unit_test(a_suite_that_prints_without_end_is_stopped),
        cmocka_unit_test(a_suite_that_fills_the_disk_gives_the_room_back),
        cmocka_unit_test(a_suite_that_kills_its_own_group_harms_only_itself),
        cmocka_unit_test(a_cancelled_run_reports_what_it_had),
        cmocka_unit_test(even_sigkill_leaves_nothing_behind),
        cmocka_unit_test(an_output_deletes_nothing_through_a_link_that_leaves_the_checkout),
        cmocka_unit_test(a_runner_is_worked_on_under_its_own_temporary_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
