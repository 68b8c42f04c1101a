/* Suites with a matrix, and suites of sizes. */
#include "bot/ci/request.h"
#include "tests/support/project.h"

#define MATRIX                                                                                                         \
    "rounds: 3\nsuites:\n- name: gemm\n  matrix: {BACKEND: [cuda, hip], bits: [16, 32]}\n"                             \
    "  run: printf 'name,value,unit\\nk,%s.0,ms\\n' $(($(cat $BACKEND) * bits))\n- {name: other, run: sh bench}\n"

static Sandbox *project_with_matrix(void)
{
    Sandbox *sandbox = project_new(MATRIX);
    sandbox_sh(sandbox, "echo 10 >cuda; echo 15 >hip");
    sandbox_commit(sandbox, "backends");
    sandbox_sh(sandbox, "git branch -f main; echo 30 >hip");
    return sandbox;
}

TEST(variants_are_judged_apart_and_shown_side_by_side)
{
    g_autoptr(Sandbox) sandbox = project_with_matrix();
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--markdown ../comment");
    assert_verdict(report_benchmark(report, "k/BACKEND=cuda/bits=32"), "unchanged");
    const cJSON *row = report_benchmark(report, "k/BACKEND=hip/bits=16");
    assert_verdict(row, "regressed");
    assert_string_equal(json_string(json_member(row, "params"), "BACKEND"), "hip");
    g_autofree char *comment = sandbox_read(sandbox, "../comment");
    assert_contains(comment, "| `k` | 160.0 ms | 320.0 ms (2.00×) | 480.0 ms (3.00×) | 960.0 ms (6.00×) |");
}

TEST(a_value_chooses_its_variants)
{
    g_autoptr(Sandbox) sandbox = project_with_matrix();
    const struct {
        const char *options;
        int suites;
    } cases[] = { { "--suite gemm", 4 },
                  { "--suite BACKEND=hip", 2 },
                  { "--suite BACKEND=hip --suite bits=16", 1 },
                  { "--suite gemm/BACKEND=hip/bits=16", 1 },
                  { "--suite other --suite gemm --suite bits=16", 3 } };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(cJSON) report = project_run(sandbox, 0, cases[i].options);
        assert_int_equal(cJSON_GetArraySize(json_member(report, "suites")), cases[i].suites);
    }
    sandbox_expect(sandbox, 2, "benchbot run --suite BACKEND=hop");
    assert_contains(sandbox->err, "did you mean 'BACKEND=hip'");
    sandbox_expect(sandbox, 2, "benchbot run --env BACKEND=hip");

    Request request = { 0 };
    assert_true(request_parse(&request, "gemm BACKEND=hip", NULL));
    g_autofree char *arguments = request_as_arguments(&request);
    assert_string_equal(arguments, " --suite='gemm' --suite='BACKEND=hip'");
    request_clear(&request);
}

TEST(variants_that_build_over_each_other_fail)
{
    g_autoptr(Sandbox) sandbox =
        project_new("rounds: 1\nsuites: [{name: s, matrix: {P: [cat, ls]}, build: cp /bin/$P prog, run: sh bench}]");
    g_autoptr(cJSON) report = project_run(sandbox, 3, "");
    assert_contains(side_text(report_suite(report, "s/P=cat"), "head", "error"), "replaced its program 'prog'");
}

TEST(sizes_are_exact_and_say_which_symbol_grew)
{
    g_autoptr(Sandbox) sandbox = project_new(
        "build: mkdir -p out/a/b; cc -g $PWD/a.c -o out/tool; cp cost out/a/b/c.js\nsuites: [{name: s, sizes: [out/*, '**/*.js']}]");
    sandbox_write(sandbox, "a.c",
                  "const char table[100] = {1}, *file = __FILE__;\nint main(int n, char **v) { return table[n]; }\n");
    sandbox_commit(sandbox, "tool");
    g_autoptr(cJSON) same = project_run(sandbox, 0, "--base HEAD");
    assert_near(json_number(report_benchmark(same, "out/tool"), "change"), 0, 0);
    assert_near(side_value(report_benchmark(same, "out/a/b/c.js"), "head"), 4, 0.3);

    sandbox_sh(
        sandbox,
        "sed -i s/100/50100/ a.c; head -c 1234 /dev/zero >>cost; benchbot run --base HEAD --json ../saved --markdown -");
    assert_contains(sandbox->out, "(+1,234 B)");
    assert_contains(sandbox->out, "A clean build took");
    sandbox_sh(sandbox, "benchbot report ../saved --dry-run --markdown -");
    assert_contains(sandbox->out, "in `out/tool`, `table` grew by 50.0 kB.");
}

TEST(a_rule_that_does_nothing_is_a_warning_unless_the_run_is_partial)
{
    g_autoptr(Sandbox) sandbox = project_new(
        "rules: [{match: wrok, threshold: 5%}, {match: work, limit: 1 MB}, {match: work, limit: 1 s}]\n" PROJECT_CONFIG);
    sandbox_sh(sandbox, "benchbot run");
    assert_contains(sandbox->out, "Rule 1, for 'wrok', matches no benchmark");
    assert_contains(sandbox->out, "Rule 2, for 'work', matches no figure");
    assert_lacks(sandbox->out, "Rule 3");
    sandbox_sh(sandbox, "benchbot run --filter work");
    assert_lacks(sandbox->out, "Rule");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(variants_are_judged_apart_and_shown_side_by_side),
        cmocka_unit_test(a_value_chooses_its_variants),
        cmocka_unit_test(variants_that_build_over_each_other_fail),
        cmocka_unit_test(sizes_are_exact_and_say_which_symbol_grew),
        cmocka_unit_test(a_rule_that_does_nothing_is_a_warning_unless_the_run_is_partial),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
