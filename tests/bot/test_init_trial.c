/* `init` asking the project's tools, and trying what it writes. CMake is real; the other tools are stand-ins. */
#include "tests/support/project.h"

static char *initialise(Sandbox *sandbox)
{
    sandbox_commit(sandbox, "start");
    sandbox_sh(sandbox, "benchbot init && test \"$(git status --short | xargs)\" = '?? .github/ ?? benchbot.yml'");
    return sandbox_read(sandbox, "benchbot.yml");
}

TEST(cmake_names_the_programs_that_a_loop_makes_behind_an_option)
{
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(
        sandbox, "CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.16)\nproject(t C)\noption(T_BUILD_TESTING \"\" OFF)\n"
        "if(T_BUILD_TESTING)\nset(CMAKE_RUNTIME_OUTPUT_DIRECTORY bin)\nforeach(t one tool)\n"
        "set_source_files_properties(${t}.cc PROPERTIES LANGUAGE C)\nadd_executable(${t}_speed ${t}.cc)\nendforeach()\nendif()\n"
        "# benchmark::benchmark\n");
    sandbox_write(
        sandbox, "one.cc",
        "#include <stdlib.h>\n#define BENCHMARK(f) int f\nBENCHMARK(a);\nint main(void) { return system(\"cp canned results.json\"); }\n");
    sandbox_write(
        sandbox, "canned",
        "{\"context\": {}, \"benchmarks\": [{\"name\": \"a\", \"iterations\": 9, \"real_time\": 5, \"cpu_time\": 5}]}");
    sandbox_write(sandbox, "tool.cc", "int main(void) { return 1; }");
    sandbox_write(sandbox, "unbuilt.cc", "BENCHMARK(b);");
    g_autofree char *config = initialise(sandbox);
    assert_contains(config, "-DT_BUILD_TESTING=ON\n");
    assert_contains(config, ".benchbot/build/bin/one_speed --benchmark_filter");
    assert_contains(config, "\n  - one.cc\n");
    assert_contains(config, "# one_speed: 1 benchmark, ");
    assert_contains(config, "# Left out unbuilt.cc: ");
    assert_lacks(config, "tool_speed");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--rounds 2");
    assert_verdict(report_benchmark(report, "a"), "unchanged");
}

TEST(every_go_module_is_tried_and_gets_its_own_settings)
{
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_add_tool(sandbox, "go",
                     "case $1 in\nlist) find $PWD -name a_test.go;;\ntest) install program benchbot.test;;\nesac");
    sandbox_sh(sandbox,
               "for m in quick long broken; do mkdir $m; touch $m/go.mod; echo 'func BenchmarkA(' >$m/a_test.go; done;"
               "cp quick/a_test.go quick/tagged_test.go; echo 'func TestA(' >>long/a_test.go");
    sandbox_write(sandbox, "quick/program", "for i in 1 2 3 4 5; do echo BenchmarkA 100 50.00 ns/op 3 allocs/op; done");
    sandbox_write(sandbox, "long/program", "for i in 1 2 3 4 5; do echo BenchmarkA 1 5000000 ns/op; done");
    sandbox_write(sandbox, "broken/program", "echo no database >&2; exit 1");
    g_autofree char *config = initialise(sandbox);
    assert_contains(sandbox->err, "no database");
    assert_contains(config,
                    "# broken is commented out, since it failed in the trial: the suite exited with status 1.\n");
    assert_contains(config, "\n#   - name: broken\n");
    assert_contains(config, "# Left out quick/tagged_test.go: ");
    assert_contains(config, "    method: alternate # and not together, since its samples are too long");
    assert_contains(
        config,
        "-test.count 30}\n    format: go\n    method: together # both sides share one CPU, and so the same noise\n    watch: [allocs/op]");
    assert_contains(config, "\n  - quick/a_test.go\n");
    assert_lacks(config, "\n  - long/a_test.go\n");
    assert_contains(config, "which show about 2.0% in a typical benchmark");
    sandbox_sh(sandbox, "benchbot run --rounds 2");
}

TEST(cargo_gives_each_target_its_features_and_odd_names_stay_out_of_commands)
{
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_add_tool(sandbox, "cargo", "test $1 = metadata && sed \"s,HERE,$PWD,g\" metadata");
    sandbox_write(sandbox, "Cargo.toml", "");
    sandbox_sh(
        sandbox,
        "mkdir benches; echo 'criterion_main!(a);' | tee benches/a.rs benches/b.rs; echo 'fn main() {}' >benches/c.rs");
    sandbox_write(
        sandbox, "metadata",
        "{\"packages\": [{\"manifest_path\": \"HERE/Cargo.toml\", \"targets\": ["
        "{\"kind\": [\"bench\"], \"name\": \"a\", \"src_path\": \"HERE/benches/a.rs\", \"required-features\": [\"x\", \"y/z\"]},"
        "{\"kind\": [\"bench\"], \"name\": \"b\\nrun: id\", \"src_path\": \"HERE/benches/b.rs\"},"
        "{\"kind\": [\"bench\"], \"name\": \"c\", \"src_path\": \"HERE/benches/c.rs\"}]}]}");
    sandbox_commit(sandbox, "start");
    sandbox_expect(sandbox, 3, "benchbot init");
    g_autofree char *config = sandbox_read(sandbox, "benchbot.yml");
    assert_contains(config, "cargo bench --bench a --features x,y/z --no-run");
    assert_contains(config, "# a needs editing, since it failed in the trial");
    assert_contains(config, "# Left out b\n# run: id: its name would need quoting.\n");
    assert_contains(config, "# Left out benches/c.rs: it uses neither");
}

TEST(without_a_trial_nothing_runs)
{
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_add_tool(sandbox, "go", "touch $ROOT/ran");
    sandbox_write(sandbox, "a_test.go", "func BenchmarkA(");
    sandbox_commit(sandbox, "start");
    sandbox_sh(sandbox, "benchbot init --no-trial && test ! -e ../ran && cat benchbot.yml");
    assert_contains(sandbox->out, "untried, since init was given --no-trial");
    assert_contains(sandbox->out, "    # method: together");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cmake_names_the_programs_that_a_loop_makes_behind_an_option),
        cmocka_unit_test(every_go_module_is_tried_and_gets_its_own_settings),
        cmocka_unit_test(cargo_gives_each_target_its_features_and_odd_names_stay_out_of_commands),
        cmocka_unit_test(without_a_trial_nothing_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
