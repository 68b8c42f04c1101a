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

TEST(a_change_that_the_suite_does_not_use_costs_one_launch_a_side)
{
    g_autoptr(Sandbox) sandbox = skipping_project();
    sandbox_sh(sandbox, "echo b >README; echo c >NOTES; git add NOTES");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--markdown ../comment");
    assert_verdict(report, "unchanged");
    assert_string_equal(json_string(report_suite(report, "s"), "stop_reason"), "unaffected");
    sandbox_sh(sandbox, "test $(wc -l <../launches) = 2; cat ../comment");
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
        "skip-unchanged: true\nrounds: 2\nbuild: cp cost $ROOT/installed\n"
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

/* `files` makes the baseline, and `change` the head, whose README differs too. `launch` precedes the benchmark. */
typedef struct {
    const char *files, *build, *launch, *change;
    const char *reason; /* NULL when it is to be skipped */
} Case;

static void expect_outcomes(const Case *cases, size_t count)
{
    for (const Case *each = cases; each < cases + count; each++) {
        g_autoptr(Sandbox) sandbox = project_new(
            "skip-unchanged: true\nrounds: 2\nexplain: never\nbuild: sh -e make\nsuites: [{name: s, run: sh launch >&2; sh bench}]");
        sandbox_write(sandbox, "make", each->build);
        sandbox_write(sandbox, "launch", each->launch);
        sandbox_sh(sandbox,
                   "mkdir docs; echo a >docs/page.md; echo a >README; echo 'int main(void) { return 0; }' >a.c; %s",
                   each->files);
        sandbox_commit(sandbox, "set up");
        sandbox_sh(sandbox, "git branch -f main; echo b >README; %s", each->change);
        g_autoptr(cJSON) report = project_run(sandbox, 0, "");
        bool is_skipped = g_strcmp0(json_string(report_suite(report, "s"), "stop_reason"), "unaffected") == 0;
        if (is_skipped != !each->reason || (each->reason && !strstr(sandbox->err, each->reason)))
            fail_at(__FILE__, __LINE__, "for the launch '%s':\n%s", each->launch, sandbox->err);
    }
}

TEST(what_either_side_opens_lists_or_looks_for_counts)
{
    static const Case cases[] = {
        { ":", "", "cat docs/page.md", "rm docs/page.md", "'docs/page.md' differs" },
        { ":", "", "test -e docs/flag", "touch docs/flag", "'docs/flag' differs" },
        { ":", "", "test -d docs/more", "mkdir docs/more; touch docs/more/x", "'docs/more' differs" },
        { ":", "", "echo docs/*", "touch docs/new.md", "'docs' differs" },
        { ":", "", "stat docs/page.md", "echo longer >docs/page.md", "'docs/page.md' differs" },
        { ":", "", "test -x docs/page.md", "chmod +x docs/page.md", "'docs/page.md' differs" },
        { "cp -r docs same; ln -s docs link", "", "cat link/page.md", "ln -sfn same link", "'link' differs" },
        { "echo cp a.c fast >step", "sh step", "test -e fast", "echo >step", "'fast' differs" },
        { ":", "cp docs/page.md made", "cat made; echo same >made", "echo b >docs/page.md", "'made' is changed" },
        { ":", "cp -r docs made", "mv made gone && rm -r gone", "echo b >docs/page.md", "is changed" },
        { ":", "cp a.c $ROOT/made-${PWD##*/}", "test -e $ROOT/made-${PWD##*/}", ":", "outside the checkout" },
        { "touch ../for-base ../for-head", "", "cat $ROOT/for-${PWD##*/}", ":", "is used by one side only" },
        { ":", "", "bash -c 'echo >/dev/tcp/127.0.0.1/1'", ":", "talks to a server" },
    };
    expect_outcomes(cases, G_N_ELEMENTS(cases));
}

#define BUILD "cc -g -Wl,--build-id $PWD/a.c -o a"

TEST(every_byte_of_a_program_counts_but_its_debugging_data)
{
    static const Case cases[] = {
        { ":", BUILD, "./a", "sed -i '1i/* moved */' a.c", NULL },
        /* rustc puts a digest of the checkout's path into the names of local symbols. */
        { ":", "echo \"static void in_${PWD##*/}(void) {}\" >>a.c; " BUILD, "./a", ":", NULL },
        { ":", BUILD " -gz", "./a", ":", NULL },
        { ":", BUILD, "./a; cat a >/dev/null", "sed -i '1i/* moved */' a.c", "'a' differs" },
        { ":", BUILD "; cat README >>a", "./a", ":", "'a' differs" },
        { ":", BUILD "; objcopy --add-section .note.data=README a", "./a", ":", "'a' differs" },
        { ":", BUILD " -Wl,-z,stack-size=$(cksum <README | cut -c -6)", "./a", ":", "'a' differs" },
        /* Only the kernel opens a script's interpreter. */
        { "echo '#!./a' >script; chmod +x script", BUILD "; cat README >>a", "./script", ":", "'a' differs" },
    };
    expect_outcomes(cases, G_N_ELEMENTS(cases));
}

TEST(the_work_of_the_launch_and_the_times_of_files_do_not_count)
{
    static const Case cases[] = {
        { ":", "", "date +%N >$(mktemp -p .); date +%N >made; cat made; ls docs", "echo b >docs/page.md", NULL },
        { ":", "cp README old", "date +%N >old; cat old", ":", NULL },
        { "echo 'a = 1' >module.py", "touch -d @$(cksum <README | cut -c -8) module.py; python3 -m compileall -q $PWD",
          "python3 -c 'import module'", ":", NULL },
    };
    expect_outcomes(cases, G_N_ELEMENTS(cases));
}

/* The benchmark is as slow on both sides while it is watched. */
TEST(a_launch_that_the_watch_slowed_neither_counts_nor_fails_the_suite)
{
    static const char *const configs[][2] = { { "budget: 1ms", "" },
                                              { "timeout: 2s", "while :; do test -e x; done;" } };
    for (size_t i = 0; i < G_N_ELEMENTS(configs); i++) {
        g_autofree char *config = g_strdup_printf("skip-unchanged: true\n%s\n" PROJECT_CONFIG, configs[i][0]);
        g_autoptr(Sandbox) sandbox = project_new(config);
        sandbox_sh(sandbox,
                   "sed -i '1i test -e watched || { cat cost >watched; for i in $(seq 2000); do test -e x; done; %s "
                   "echo BenchmarkA 1 9000 ms/op; exit; }; echo BenchmarkA 1 $(cat cost) ms/op; exit' bench",
                   configs[i][1]);
        sandbox_commit(sandbox, "set up");
        sandbox_sh(sandbox, "git branch -f main; echo 200 >cost");
        g_autoptr(cJSON) report = project_run(sandbox, 0, "");
        assert_near(json_number(report_benchmark(report, "BenchmarkA"), "change"), 1, 1e-9);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_change_that_the_suite_does_not_use_costs_one_launch_a_side),
        cmocka_unit_test(a_saved_report_of_skipped_suites_reads_back_as_that),
        cmocka_unit_test(whatever_may_reach_the_suite_has_it_measured),
        cmocka_unit_test(a_product_outside_the_checkout_has_it_measured),
        cmocka_unit_test(a_suite_that_fails_on_the_head_is_not_skipped),
        cmocka_unit_test(what_either_side_opens_lists_or_looks_for_counts),
        cmocka_unit_test(every_byte_of_a_program_counts_but_its_debugging_data),
        cmocka_unit_test(the_work_of_the_launch_and_the_times_of_files_do_not_count),
        cmocka_unit_test(a_launch_that_the_watch_slowed_neither_counts_nor_fails_the_suite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
