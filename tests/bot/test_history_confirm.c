/* `benchbot history --confirm`, and the runs and names that a history follows. */
#include "tests/support/stored.h"

/* Twelve commits on main, each of them stored after `script` has run with its number in $n. */
static Sandbox *stored_commits(const char *script)
{
    Sandbox *sandbox = project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox,
               "git switch -q main; sed -i '1i test ! -e $ROOT/slow || echo 150 >cost; echo >>$ROOT/launches' bench; "
               "for n in $(seq 12); do %s; git commit -qam \"Number $n\" --allow-empty; " SAVE
               " --head HEAD >/dev/null; done; rm -f ../slow",
               script);
    return sandbox;
}

static const cJSON *first_change(const cJSON *history)
{
    return cJSON_GetArrayItem(json_member(report_benchmark(history, "work"), "changes"), 0);
}

TEST(a_real_change_gets_its_measured_size_once)
{
    g_autoptr(Sandbox) sandbox = stored_commits("test $n != 7 || { echo 120 >cost; touch ../slow; }");
    sandbox_sh(sandbox, "benchbot history");
    assert_contains(sandbox->out, "+50.0%");
    sandbox_sh(sandbox, "benchbot history --confirm >/dev/null && rm ../launches && benchbot history --confirm && "
                        "test ! -e ../launches");
    assert_contains(sandbox->out, "+20.0%  100.0 ms → 120.0 ms");
    assert_contains(sandbox->out, "confirmed");
    sandbox_sh(sandbox, "benchbot history --json -");
    g_autoptr(cJSON) history = sandbox_json(sandbox);
    assert_string_equal(json_string(first_change(history), "check"), "confirmed");
    assert_near(json_number(first_change(history), "change"), 0.2, 1e-9);
}

TEST(a_change_of_the_machine_is_dropped)
{
    g_autoptr(Sandbox) sandbox = stored_commits("test $n != 7 || touch ../slow");
    sandbox_sh(sandbox, "benchbot history --confirm >/dev/null && benchbot history");
    assert_lacks(sandbox->out, "regressed");
}

TEST(answers_of_schema_1_are_read)
{
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_sh(sandbox, "benchbot history --store '%s/tests/fixtures/checked-store' --json -", SOURCE_ROOT);
    g_autoptr(cJSON) history = sandbox_json(sandbox);
    assert_string_equal(json_string(first_change(history), "check"), "confirmed");
    assert_near(json_number(first_change(history), "change"), 0.2, 1e-9);
}

TEST(a_moved_benchmark_keeps_its_past)
{
    g_autoptr(Sandbox) sandbox = stored_commits(
        "case $n in 1) sed -i s/work/a.py::work/ bench;; 7) sed -i s/a.py/b.py/ bench; echo 130 >cost;; esac");
    sandbox_sh(sandbox, "benchbot history");
    assert_contains(sandbox->out, "b.py::work");
    assert_contains(sandbox->out, "+30.0%");
    assert_lacks(sandbox->out, "no longer");
}

TEST(commits_that_a_force_push_removed_leave_the_history)
{
    g_autoptr(Sandbox) sandbox = stored_commits("test $n != 7 || echo 130 >cost");
    sandbox_sh(sandbox,
               "git reset -q --hard HEAD~6; git commit -qm again --allow-empty; " SAVE " >/dev/null; benchbot history");
    assert_contains(sandbox->out, "main: 7 runs");
    assert_lacks(sandbox->out, "regressed");
}

TEST(a_suite_that_breaks_off_removes_no_benchmark)
{
    g_autoptr(Sandbox) sandbox = stored_commits("echo 'for b in A B C; do echo Benchmark$b 1 5 ns/op; done' >bench");
    sandbox_write(sandbox, "bench", "echo BenchmarkA 1 5 ns/op; echo '--- FAIL: BenchmarkB'; exit 2");
    sandbox_sh(sandbox, "git commit -qam broken; " SAVE " >/dev/null; benchbot history --json -");
    g_autoptr(cJSON) history = sandbox_json(sandbox);
    assert_string_equal(json_string(report_benchmark(history, "BenchmarkC"), "status"), "failed");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_real_change_gets_its_measured_size_once),
        cmocka_unit_test(a_change_of_the_machine_is_dropped),
        cmocka_unit_test(answers_of_schema_1_are_read),
        cmocka_unit_test(a_moved_benchmark_keeps_its_past),
        cmocka_unit_test(commits_that_a_force_push_removed_leave_the_history),
        cmocka_unit_test(a_suite_that_breaks_off_removes_no_benchmark),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
