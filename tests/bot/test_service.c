/* A suite's service, and the commands around its launches. */
#include <signal.h>

#include "tests/support/project.h"

#define LOG "$ROOT/log"

/* The server only notes where it runs. The load prints what wrk would, with the errors in the file `errors`. */
static Sandbox *project_with_service(const char *keys)
{
    g_autofree char *config = g_strdup_printf(
        "rounds: 3\nexplain: never\nsuites:\n- name: s\n  run: sh load\n  service: sh server\n%s", keys);
    Sandbox *sandbox = project_new(config);
    sandbox_write(sandbox, "server",
                  "trap 'echo stop >>" LOG "; exit' TERM\necho start >>" LOG
                  "\necho $PWD >$ROOT/$BENCHBOT_PORT\nwhile :; do :; done\n");
    sandbox_write(sandbox, "errors", "0");
    sandbox_write(
        sandbox, "load",
        "test $(cat $ROOT/$BENCHBOT_PORT) = $PWD && kill -0 ${BENCHBOT_SERVICE_PIDS%%,*} || exit\necho load >>" LOG
        "\nsleep .02\n"
        "printf 'Running 1s test @ http://127.0.0.1:%s/a\\n 1 threads and 2 connections\\n 100 requests in 1s\\n"
        " Non-2xx or 3xx responses: %s\\nRequests/sec: 100.00\\nTransfer/sec: 1KB\\n' $BENCHBOT_PORT $(cat errors)\n");
    sandbox_commit(sandbox, "server");
    sandbox_sh(sandbox, "git branch -f main");
    return sandbox;
}

#define READY "  ready: test -s $ROOT/$BENCHBOT_PORT\n"

TEST(each_launch_has_a_new_server_of_its_own_side_and_no_other)
{
    g_autoptr(Sandbox) sandbox = project_with_service(READY "  prepare: echo prepare >>" LOG "\n");
    sandbox_sh(sandbox, "benchbot run --base HEAD --json -");
    assert_contains(sandbox->out, "\"server_cpu_per_request\"");
    assert_contains(sandbox->out, "\"server_peak_memory\"");
    sandbox_sh(sandbox, "paste - - - - <" LOG " | uniq; test $(wc -l <" LOG ") -ge 24");
    assert_string_equal(sandbox->out, "start\tprepare\tload\tstop\n");
}

TEST(a_head_that_answers_with_errors_fails)
{
    g_autoptr(Sandbox) sandbox = project_with_service(READY);
    sandbox_write(sandbox, "errors", "30");
    g_autoptr(cJSON) report = project_run(sandbox, 3, "");
    assert_contains(side_text(report_benchmark(report, "/a"), "head", "reason"), "errors rose from 0% to 30%");
}

static void assert_head_fails(const char *keys, const char *file, const char *text, const char *error)
{
    g_autoptr(Sandbox) sandbox = project_with_service(keys);
    sandbox_sh(sandbox, "{ echo '%s'; cat %s; } >new; mv new %s", text, file, file);
    g_autoptr(cJSON) report = project_run(sandbox, 3, "");
    assert_contains(side_text(report_suite(report, "s"), "head", "error"), error);
    assert_contains(side_text(report_suite(report, "s"), "head", "output"), "last words");
}

TEST(a_server_that_ends_or_never_gets_ready_fails_with_its_last_lines)
{
    assert_head_fails(READY, "server", "echo last words; exit 4", "the service exited with status 4");
    assert_head_fails(READY, "server", "echo last words; sleep 600 & exit", "must stay in the foreground");
    assert_head_fails("  ready-timeout: 0.5s\n", "server", "echo last words", "not ready after 0.5 s");
    assert_head_fails(READY, "server",
                      "echo last words; echo sleep 600 >load; echo $PWD >$ROOT/$BENCHBOT_PORT; sleep .3; exit 5",
                      "the service exited with status 5");
}

#define SET_UP                                                                                                         \
    "setup: setsid sleep 600 & echo $! >$ROOT/pid; echo setup >>" LOG "\n"                                             \
    "teardown: kill -0 $(cat $ROOT/pid); echo teardown >>" LOG "\nrounds: 2\nsuites:\n- name: s\n"                     \
    "  setup: echo own setup >>" LOG "; test ! -e broken\n  teardown: echo own teardown >>" LOG "\n"

static void assert_log(Sandbox *sandbox, const char *middle)
{
    g_autofree char *expected = g_strconcat("setup\nown setup\n", middle, "own teardown\nteardown\n", NULL);
    sandbox_sh(sandbox, "uniq " LOG "; ! kill -0 $(cat ../pid) && rm " LOG);
    assert_string_equal(sandbox->out, expected);
}

TEST(what_setup_starts_lives_until_teardown_which_follows_a_failure_too)
{
    g_autoptr(Sandbox) sandbox =
        project_new(SET_UP "  run: kill -0 $(cat $ROOT/pid) && echo launch >>" LOG " && sh bench\n");
    sandbox_sh(sandbox, "benchbot run");
    assert_log(sandbox, "launch\n");
    sandbox_expect(sandbox, 3, "touch broken; benchbot run");
    assert_contains(sandbox->out, "the command 'setup' exited with status 1");
    assert_log(sandbox, "");
}

#define HANGING                                                                                                        \
    "  run: sh -c \"trap 'sleep .1; echo trap >>" LOG "; exit' TERM; echo >$ROOT/ready; sleep 600 & wait\"; true\n"

TEST(a_cancelled_launch_runs_its_trap_before_the_teardown)
{
    g_autoptr(Sandbox) sandbox = project_new(SET_UP HANGING);
    sandbox_expect(sandbox, 128 + SIGTERM, "mkfifo ../ready; benchbot run & read line <../ready; kill $!; wait $!");
    assert_log(sandbox, "trap\n");
}

TEST(even_sigkill_is_followed_by_the_teardown)
{
    g_autoptr(Sandbox) sandbox = project_new(SET_UP HANGING);
    sandbox_expect(sandbox, 128 + SIGKILL, "mkfifo ../ready; benchbot run & read line <../ready; kill -9 $!; wait $!");
    sandbox_sh(sandbox, "grep -c teardown " LOG "; ls $TMPDIR");
    assert_string_equal(sandbox->out, "2\n");
}

TEST(a_teardown_that_fails_is_a_warning)
{
    g_autoptr(Sandbox) sandbox = project_new("teardown: exit 7\n" PROJECT_CONFIG);
    sandbox_sh(sandbox, "benchbot run");
    assert_contains(sandbox->out, "The teardown exited with status 7");
}

TEST(stored_runs_go_by_the_device_and_warn_of_other_variables)
{
    g_autoptr(Sandbox) sandbox =
        project_new("machine: printf '%s\\ndriver 5\\n' $GPU\nenv: {CLOCK: '1'}\n" PROJECT_CONFIG);
    sandbox_sh(sandbox,
               "GPU=A100 benchbot run --save main; echo 300 >cost; GPU=T4 benchbot run --baseline main --markdown -");
    assert_contains(sandbox->out, "A100; driver 5, not ");
    assert_lacks(sandbox->out, "slower");
    sandbox_sh(sandbox, "GPU=A100 benchbot run --baseline main --env CLOCK=2 --markdown -");
    assert_contains(sandbox->out, "3.00× slower");
    assert_contains(sandbox->out, "with another 'env' (CLOCK)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_launch_has_a_new_server_of_its_own_side_and_no_other),
        cmocka_unit_test(a_head_that_answers_with_errors_fails),
        cmocka_unit_test(a_server_that_ends_or_never_gets_ready_fails_with_its_last_lines),
        cmocka_unit_test(what_setup_starts_lives_until_teardown_which_follows_a_failure_too),
        cmocka_unit_test(a_cancelled_launch_runs_its_trap_before_the_teardown),
        cmocka_unit_test(even_sigkill_is_followed_by_the_teardown),
        cmocka_unit_test(a_teardown_that_fails_is_a_warning),
        cmocka_unit_test(stored_runs_go_by_the_device_and_warn_of_other_variables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
