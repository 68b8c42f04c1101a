/* Changes that come from where code lies. The program is real, and reports a time that follows from its own layout. */
#include "tests/support/project.h"

static const char program[] =
    "#include <stdint.h>\n#include <stdio.h>\n#include \"settings.h\"\n"
    "__attribute__((aligned(64))) void first(void) {}\n"
    "#if MOVED\nvoid unused(void) {}\n#endif\n"
    "void hot(void) {}\n"
    "int main(int count, char **words) {\n"
    "    int offset = (int)((uintptr_t)hot % 64);\n"
    "    printf(\"BenchmarkHot 1 %d.%s ns/op\\n\", COST + (offset > 0) * MOVED * 100, words[1]);\n"
    "}\n";

static Sandbox *project_with_head(const char *compiler, int moved, int cost)
{
    g_autofree char *config =
        g_strdup_printf("rounds: 12\nbuild: echo >>$ROOT/builds; %s -O0 -o bench bench.c\n"
                        "suites:\n  - name: suite\n    run: echo >>count; ./bench $(($(wc -l <count) %% 7))\n",
                        compiler);
    Sandbox *sandbox = project_new(config);
    sandbox_write(sandbox, "bench.c", program);
    sandbox_sh(sandbox, "git rm -q bench && printf '#define MOVED 0\\n#define COST 1000\\n' >settings.h");
    sandbox_commit(sandbox, "base");
    sandbox_sh(sandbox, "git branch -f main && printf '#define MOVED %d\\n#define COST %d\\n' >settings.h", moved,
               cost);
    return sandbox;
}

static void expect_builds(Sandbox *sandbox, unsigned count)
{
    sandbox_sh(sandbox, "test $(wc -l <$ROOT/builds) = %u", count);
}

TEST(a_change_that_aligning_removes_is_shown_with_the_flag_and_not_counted)
{
    g_autoptr(Sandbox) sandbox = project_with_head("cc", 1, 1000);
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--fail-on regression --markdown ../comment");
    const cJSON *hot = report_benchmark(report, "BenchmarkHot");
    assert_verdict(hot, "inconclusive");
    assert_true(cJSON_IsTrue(json_member(hot, "layout")));
    assert_near(json_number(hot, "change"), 0.1, 1e-3);
    g_autofree char *comment = sandbox_read(sandbox, "../comment");
    assert_contains(comment, "### ✅");
    assert_contains(comment, "-falign-functions=64");
}

TEST(the_aligned_builds_get_rounds_when_the_budget_is_spent)
{
    g_autoptr(Sandbox) sandbox = project_with_head("cc", 1, 1000);
    sandbox_sh(
        sandbox,
        "sed -i 's/run: /run: test $(wc -l <$ROOT\\/builds) = 2 || { sleep 0.2; echo >>$ROOT\\/aligned; }; /' benchbot.yml");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--budget 1s");
    assert_true(cJSON_IsTrue(json_member(report_benchmark(report, "BenchmarkHot"), "layout")));
    sandbox_sh(sandbox, "test $(wc -l <$ROOT/aligned) -ge 8");
}

TEST(a_changed_constant_is_still_flagged)
{
    g_autoptr(Sandbox) sandbox = project_with_head("cc", 1, 1080);
    g_autoptr(cJSON) report = project_run(sandbox, 0, "");
    assert_verdict(report, "regressed");
    expect_builds(sandbox, 4);
}

TEST(the_aligned_baseline_is_kept_too)
{
    g_autoptr(Sandbox) sandbox = project_with_head("cc", 1, 1080);
    sandbox_sh(sandbox,
               "echo 'cache: true' >>benchbot.yml; benchbot run; rm ../builds; sed -i s/1080/1090/ settings.h");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "");
    assert_verdict(report, "regressed");
    expect_builds(sandbox, 2);
}

TEST(an_aligned_build_is_made_again_only_for_a_small_change)
{
    for (unsigned small = 0; small <= 1; small++) {
        g_autoptr(Sandbox) sandbox = project_with_head("cc -falign-functions=64", 1, small ? 1050 : 1200);
        g_autoptr(cJSON) report = project_run(sandbox, 0, "");
        assert_verdict(report, "regressed");
        expect_builds(sandbox, small ? 4 : 2);
    }
}

TEST(a_build_that_cannot_be_aligned_keeps_its_flag_and_says_so)
{
    g_autoptr(Sandbox) sandbox = project_with_head("/usr/bin/cc", 1, 1000);
    sandbox_sh(sandbox, "benchbot run --markdown -");
    assert_contains(sandbox->out, "### 🔴");
    assert_contains(sandbox->out, "Asking for aligned functions did not change the build");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_change_that_aligning_removes_is_shown_with_the_flag_and_not_counted),
        cmocka_unit_test(the_aligned_builds_get_rounds_when_the_budget_is_spent),
        cmocka_unit_test(a_changed_constant_is_still_flagged),
        cmocka_unit_test(the_aligned_baseline_is_kept_too),
        cmocka_unit_test(an_aligned_build_is_made_again_only_for_a_small_change),
        cmocka_unit_test(a_build_that_cannot_be_aligned_keeps_its_flag_and_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
