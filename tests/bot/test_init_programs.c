/* `init` on projects whose programs it has to run to know. Make and the compiler are real. */
#include "tests/support/project.h"

static Sandbox *make_project(const char *makefile, const char *file, const char *main_body)
{
    Sandbox *sandbox = sandbox_new();
    g_autofree char *source = g_strdup_printf(
        "#include <stdio.h>\n#include <string.h>\n#include <time.h>\nint main(int count, char **words) { %s }\n",
        main_body);
    sandbox_write(sandbox, "Makefile", makefile);
    sandbox_write(sandbox, file, source);
    return sandbox;
}

static char *initialise(Sandbox *sandbox, const char *options)
{
    sandbox_commit(sandbox, "start");
    sandbox_sh(sandbox, "benchbot init %s && test -s .github/workflows/benchbot.yml", options);
    return sandbox_read(sandbox, "benchbot.yml");
}

TEST(a_program_is_known_by_what_it_prints)
{
    static const char *const cases[][2] = {
        { "puts(\"BenchmarkA 100 50.00 ns/op\");", "    run: ./speed\n    format: go\n" },
        { "fputs(\"BenchmarkA 100 50.00 ns/op\\n\", stderr);", "    run: ./speed 2>&1\n    format: go\n" },
        { "puts(\"fill seq  :  1.765 micros/op;  62.7 MB/s\");", "is a benchmark, such as \"fill seq\"\n" },
        { "puts(\"small\\nread 1.50 ms\\nlarge\\nread 90.50 ms\");", "# speed: 2 benchmarks," },
        { "puts(\"took 1 s\");", "    run: ./speed\n    format: command" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Sandbox) sandbox = make_project(
            "speed: speed.c\n\tcc $< -o $@\nbench: speed\n\t./speed\n.PHONY: bench\n", "speed.c", cases[i][0]);
        g_autofree char *config = initialise(sandbox, "");
        assert_contains(config, cases[i][1]);
        assert_contains(config, "\n  - speed.c\n");
        assert_lacks(config, "name: bench");
    }
}

/* `condition` is in terms of the number of the launch, and the second is the one with little of a CPU. */
static char *initialise_with_work_when(const char *condition)
{
    g_autofree char *body = g_strdup_printf(
        "FILE *tally = fopen(\"../launches\", \"a\"); fputc('x', tally); long launch = ftell(tally); fclose(tally);"
        "while ((%s) && clock() < CLOCKS_PER_SEC / 8) continue;",
        condition);
    g_autoptr(Sandbox) sandbox = make_project("tool: tool.c\nbench: bench.o\n", "bench.c", body);
    sandbox_write(sandbox, "tool.c", "int main(void) { return 0; }\n");
    return initialise(sandbox, "");
}

TEST(a_program_that_runs_for_a_fixed_time_is_not_timed)
{
    g_autofree char *config = initialise_with_work_when("launch != 2");
    assert_contains(config, "# Left out bench: './bench' runs for a fixed time");
    assert_lacks(config, "name: bench");
}

TEST(a_program_whose_first_launch_fills_a_cache_is_timed)
{
    g_autofree char *config = initialise_with_work_when("launch == 1");
    assert_contains(config, "    run: ./bench\n    format: command");
}

TEST(a_program_that_takes_names_is_given_a_list)
{
    g_autoptr(Sandbox) sandbox =
        make_project("bench: bench.o\n", "bench.c",
                     "if (count < 2 || !strcmp(words[1], \"read\")) puts(\"read 12.50 ms\");"
                     "if (count < 2 || !strcmp(words[count - 1], \"write\")) puts(\"write 30.25 ms\");");
    g_autofree char *config = initialise(sandbox, "");
    assert_contains(config, "    run: ./bench $BENCHBOT_FILTER\n    filter-separator: ' '");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--rounds 3 --filter '^wri'");
    assert_near(side_value(report_benchmark(report, "write"), "head"), 30.25e6, 1e-9);
}

TEST(a_profile_gets_its_benchmark_as_a_list)
{
    g_autoptr(Sandbox) sandbox = project_new(
        "rounds: 8\nsuites:\n  - name: s\n    filter-separator: ','\n    profile: echo \"$BENCHBOT_FILTER\" >>$ROOT/asked; echo f 9\n"
        "    run: for n in $(echo ${BENCHBOT_FILTER:-work,rest} | tr , ' '); do sh bench | sed s/work/$n/; done\n");
    sandbox_sh(sandbox, "echo 130 >cost; benchbot run >/dev/null; sort -u ../asked");
    assert_string_equal(sandbox->out, "rest\nwork\n");
}

TEST(without_benchmarks_sizes_start_up_and_tests_stand_in)
{
    g_autoptr(Sandbox) sandbox = make_project("tool: tool.c\nunit_test: unit_test.c\ncheck: unit_test\n\t./unit_test\n",
                                              "tool.c", "return count != 2;");
    sandbox_write(sandbox, "unit_test.c", "int main(void) { return 0; }\n");
    sandbox_write(sandbox, "checksum.c", "");
    sandbox_write(sandbox, "bench.c", "int main(void) { return 0; }\n");
    g_autofree char *config = initialise(sandbox, "");
    assert_contains(config, "Found no benchmark that runs");
    assert_contains(config, "    sizes: # in bytes\n      - tool\n");
    assert_contains(config, "  - name: start-up\n    run: ./tool --version\n");
    assert_contains(config, "  - name: tests\n    run: ./unit_test\n");
    assert_contains(config, "# Left out bench.c: ");
    assert_lacks(config, "checksum");
    sandbox_sh(
        sandbox,
        "git add -A && git commit -qm set-up && echo 'int main(void) { return system(\"pwd >>$ROOT/where\"); }' | "
        "sed '1i#include <stdlib.h>' >unit_test.c && benchbot run --suite tests --rounds 2 >&2 && sort -u ../where | wc -l");
    assert_string_equal(sandbox->out, "2\n");
    assert_contains(sandbox->err, "No benchmarks are set up");
}

TEST(the_build_system_says_which_programs_are_tests)
{
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "CMakeLists.txt",
                  "cmake_minimum_required(VERSION 3.16)\nproject(p C)\nenable_testing()\n"
                  "add_executable(all-cases tests/main.c)\nadd_test(NAME cases COMMAND all-cases)\n"
                  "add_executable(test-helper tests/main.c)\n"
                  "add_executable(tool tool.c)\nadd_test(NAME usage COMMAND tool --help)\n");
    sandbox_write(sandbox, "tests/main.c", "int main(void) { return 0; }\n");
    sandbox_write(sandbox, "tool.c", "int main(void) { return 0; }\n");
    g_autofree char *config = initialise(sandbox, "");
    assert_contains(config, "    sizes: # in bytes\n      - .benchbot/build/tool\n    threshold");
    assert_contains(config, "  - name: start-up\n    run: .benchbot/build/tool --version\n");
    assert_contains(config, "  - name: tests\n    run: .benchbot/build/all-cases\n");
}

TEST(a_failed_trial_says_why_and_an_option_mends_it)
{
    g_autoptr(Sandbox) sandbox =
        make_project("bench: bench.o\n", "bench.c", "\n#ifndef PORTABLE\n#error this CPU needs PORTABLE\n#endif\n");
    sandbox_commit(sandbox, "start");
    sandbox_expect(sandbox, 3, "benchbot init");
    assert_contains(sandbox->err, "#error this CPU needs PORTABLE).");
    assert_lacks(sandbox->err, "commit these files");
    sandbox_expect(sandbox, 2, "benchbot init --build-option X=1");
    sandbox_sh(
        sandbox,
        "test ! -e .github && rm benchbot.yml && benchbot init --build-option 'CFLAGS=-O1 -DPORTABLE' && cat benchbot.yml");
    assert_contains(sandbox->out, " 'CFLAGS=-O1 -DPORTABLE' bench\n");
}

TEST(an_edited_configuration_is_tried_and_kept)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG);
    sandbox_expect(sandbox, 3, "sed -i 's/sh bench/sh bnech/' benchbot.yml; benchbot init");
    assert_contains(sandbox->err, "the suite 'suite' failed: ");
    sandbox_sh(sandbox, "test ! -e .github && git checkout -q benchbot.yml && benchbot init && git diff --quiet && "
                        "test -s .github/workflows/benchbot.yml");
    assert_contains(sandbox->err, "suite works, and has 1 benchmark.");
}

TEST(meson_names_its_benchmarks_and_their_arguments)
{
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_add_tool(sandbox, "meson", "test $1 = setup || sed \"s,HERE,$PWD,g\" answer$2");
    sandbox_add_tool(sandbox, "ninja", "install -D program $2/$3");
    sandbox_write(sandbox, "meson.build", "");
    sandbox_write(sandbox, "answer--buildoptions",
                  "[{\"name\": \"benchmarks\", \"section\": \"user\", \"value\": false}]");
    sandbox_write(sandbox, "answer--benchmarks",
                  "[{\"name\": \"big file\", \"cmd\": [\"HERE/.benchbot/meson/t/run\", \"HERE/program\"]},"
                  " {\"name\": \"odd\", \"cmd\": [\"HERE/.benchbot/meson/t/run\", \"a; b\"]}]");
    sandbox_write(sandbox, "program", "test -f $1 && echo BenchmarkA 100 50.00 ns/op");
    g_autofree char *config = initialise(sandbox, "");
    assert_contains(
        config, " -Dbenchmarks=true\n      ninja -C .benchbot/meson t/run\n    run: .benchbot/meson/t/run program\n");
    assert_contains(config, "# Left out odd: ");
}

TEST(a_package_script_runs_after_the_packages_build)
{
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_add_tool(
        sandbox, "npm",
        "case $* in 'run build') touch built;; *bench) test -e built && echo 'parse: 1234 ops/sec';; esac");
    sandbox_write(sandbox, "package.json", "{\"scripts\": {\"build\": \"x\", \"bench\": \"y\"}}");
    g_autofree char *config = initialise(sandbox, "");
    assert_contains(config, "    run: npm --silent run bench\n    patterns:");
}

TEST(a_script_for_k6_that_names_a_host_is_never_run)
{
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "package.json", "{\"scripts\": {\"start\": \"x\"}}");
    sandbox_write(sandbox, "own.js", "import http from 'k6/http';\nhttp.get(__ENV.BASE_URL || 'http://localhost');");
    sandbox_write(sandbox, "other.js",
                  "import http from 'k6/http';\nhttp.get(__ENV.URL);\nhttp.get('https://example.invalid');");
    sandbox_sh(sandbox, "benchbot init --no-trial && cat benchbot.yml");
    assert_contains(sandbox->out, "-e BASE_URL=http://127.0.0.1:$BENCHBOT_PORT own.js\n");
    assert_contains(sandbox->out, "# Left out other.js: ");
    g_autofree char *workflow = sandbox_read(sandbox, ".github/workflows/benchbot.yml");
    assert_contains(workflow, "- uses: grafana/setup-k6-action@");
    assert_contains(workflow, "- uses: actions/setup-node@");
}

TEST(a_variable_that_is_given_twice_is_reported_once)
{
    g_autoptr(Sandbox) sandbox = project_new(PROJECT_CONFIG "    env: {A: first}\n");
    sandbox_sh(
        sandbox,
        "benchbot run --env A=second --head-env B=third --head-env B=fourth --markdown - | grep -v 'benchbot run'");
    assert_contains(sandbox->out, "A=second");
    assert_contains(sandbox->out, "B=fourth");
    assert_lacks(sandbox->out, "A=first");
    assert_lacks(sandbox->out, "B=third");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_program_is_known_by_what_it_prints),
        cmocka_unit_test(a_program_that_runs_for_a_fixed_time_is_not_timed),
        cmocka_unit_test(a_program_whose_first_launch_fills_a_cache_is_timed),
        cmocka_unit_test(a_program_that_takes_names_is_given_a_list),
        cmocka_unit_test(a_profile_gets_its_benchmark_as_a_list),
        cmocka_unit_test(without_benchmarks_sizes_start_up_and_tests_stand_in),
        cmocka_unit_test(the_build_system_says_which_programs_are_tests),
        cmocka_unit_test(a_failed_trial_says_why_and_an_option_mends_it),
        cmocka_unit_test(an_edited_configuration_is_tried_and_kept),
        cmocka_unit_test(meson_names_its_benchmarks_and_their_arguments),
        cmocka_unit_test(a_package_script_runs_after_the_packages_build),
        cmocka_unit_test(a_script_for_k6_that_names_a_host_is_never_run),
        cmocka_unit_test(a_variable_that_is_given_twice_is_reported_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
