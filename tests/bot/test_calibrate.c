#include "tests/support/project.h"

/* Prints a Google Benchmark result whose wall time jumps about, and whose CPU time barely does. */
static const char jumpy[] =
    "echo >>$ROOT/launches; n=$(($(wc -l <$ROOT/launches) * 7 % 11))\n"
    "echo '{\"context\": {}, \"benchmarks\": [{\"name\": \"jumpy\", \"run_type\": \"iteration\", \"iterations\": 1,'\n"
    "echo '\"time_unit\": \"ns\", \"real_time\":' $((1000 + 30 * n)), '\"cpu_time\":' $((1000 + n)) '}]}'\n";

TEST(together_is_recommended_where_it_is_quieter)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    /* Uncommitted, so both sides must be the working tree. */
    sandbox_write(sandbox, "bench", jumpy);
    sandbox_sh(sandbox, "benchbot calibrate --seed 1");
    assert_contains(sandbox->out, "With the method alternate: noise over 20 rounds, and what a run of 3 would show");
    assert_true(g_regex_match_simple("jumpy .* \\d\\d\\.\\d% .*\n(.*\n)+.*jumpy .* 0\\.\\d% ", sandbox->out, 0, 0));
    assert_contains(sandbox->out, "method: together");
    assert_contains(sandbox->out, "rounds: 8 ");
}

TEST(a_suite_without_cpu_time_stays_with_alternate)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_sh(sandbox, "benchbot calibrate --rounds 10");
    assert_contains(sandbox->out, "method: alternate  # its results have neither CPU time nor short samples");
    assert_lacks(sandbox->out, "together");
}

TEST(a_difference_that_lasts_through_the_run_is_not_taken_for_quiet)
{
    g_autoptr(Sandbox) sandbox =
        project_new(PROJECT_CONFIG "    build: echo >>$ROOT/builds; echo 1$(wc -l <$ROOT/builds)0 >cost\n");
    sandbox_sh(sandbox, "benchbot calibrate --rounds 10");
    assert_contains(sandbox->out, "False alarm: work was 8.3% faster than itself");
    assert_contains(sandbox->out, " 10.3%\n");
    assert_contains(sandbox->out, "threshold: 9% ");
}

TEST(a_suite_that_fails_is_named_with_its_output)
{
    g_autoptr(Sandbox) sandbox = project_new("");
    sandbox_expect(sandbox, 3, "benchbot calibrate -- cat missing");
    assert_contains(sandbox->out, "exited with status 1");
    assert_contains(sandbox->err, "missing: No such file");
}

TEST(the_advised_rounds_reach_the_threshold)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_write(sandbox, "bench",
                  "echo >>$ROOT/launches; n=$(($(wc -l <$ROOT/launches) * 7 % 11))\n"
                  "echo '[{\"name\": \"a\", \"unit\": \"ns\", \"value\":' $((1000 + 5 * n)) '}]'\n");
    sandbox_sh(sandbox, "benchbot calibrate --seed 1");
    assert_true(g_regex_match_simple("rounds: [2-9]\\d +# shows 2.0% ", sandbox->out, 0, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(together_is_recommended_where_it_is_quieter),
        cmocka_unit_test(a_suite_without_cpu_time_stays_with_alternate),
        cmocka_unit_test(a_difference_that_lasts_through_the_run_is_not_taken_for_quiet),
        cmocka_unit_test(a_suite_that_fails_is_named_with_its_output),
        cmocka_unit_test(the_advised_rounds_reach_the_threshold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
