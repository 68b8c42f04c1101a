/* What `init` writes for a language's version, packages and caches. */
#include "bot/config/config.h"
#include "tests/support/sandbox.h"

#define WORKFLOW ".github/workflows/benchbot.yml"

#define PYTEST "mkdir a; touch a/setup.py; echo 'def test_a(benchmark):' >a/test_a.py; "
#define NODE "mkdir a; echo {} >a/package.json; echo \"require('benchmark')\" >a/b.js; "
#define DOTNET "mkdir a; echo '\"BenchmarkDotNet\"' >a/a.csproj; "
#define GO "echo 'func BenchmarkA()' >a_test.go; "

/* Its `out` is the workflow. */
static Sandbox *initialised(const char *setup)
{
    Sandbox *sandbox = sandbox_new();
    sandbox_sh(sandbox, "set -e; git init -q; %s\nbenchbot init --no-trial; cat " WORKFLOW, setup);
    return sandbox;
}

TEST(the_nearest_version_file_that_the_runner_can_follow_is_followed)
{
    static const char *const cases[][2] = {
        { PYTEST, "python-version: \"3.x\"" },
        { PYTEST "echo 3.11 >.python-version", "python-version-file: .python-version" },
        { PYTEST "echo 3.11 | tee .python-version >a/.python-version", "python-version-file: a/.python-version" },
        { PYTEST "echo my-venv >.python-version", "python-version: \"3.x\"" },
        { PYTEST "echo 3.11 >.python-version; echo .python-version >.gitignore", "python-version: \"3.x\"" },
        { PYTEST "echo 3.11 >.python-version; git add .; echo .python-version >.gitignore",
          "python-version-file: .python-version" },
        { NODE, "node-version: \"22\"" },
        { NODE "echo 'lts/*' >.nvmrc", "node-version-file: .nvmrc" },
        { NODE "echo v20 >a/.node-version", "node-version-file: a/.node-version" },
        { DOTNET "echo '{\"sdk\": {\n\"version\": \"9.0.100\"}}' >global.json", "global-json-file: global.json" },
        { DOTNET "echo '{\"msbuild-sdks\": {}}' >global.json", "dotnet-version: \"8.x\"" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Sandbox) sandbox = initialised(cases[i][0]);
        sandbox_sh(sandbox, "grep -oP '\\S+(-version|-file):.*' " WORKFLOW);
        g_autofree char *in_both_jobs = g_strdup_printf("%s\n%s\n", cases[i][1], cases[i][1]);
        assert_string_equal(sandbox->out, in_both_jobs);
    }
}

TEST(ccache_is_installed_where_there_is_c_to_compile)
{
    g_autoptr(Sandbox) plain = initialised(PYTEST), with_extension = initialised(PYTEST "touch a/fast.c");
    assert_lacks(plain->out, "ccache");
    assert_contains(with_extension->out, " ccache");
}

/* GitHub restores a cache only to the very list of paths that it was saved from. */
TEST(each_step_of_the_cache_names_the_same_folders_of_the_projects_tools)
{
    g_autoptr(Sandbox) sandbox = initialised(GO PYTEST "echo \"require('benchmark')\" >b.js");
    sandbox_sh(sandbox, "grep '^ *~/' " WORKFLOW " | xargs -n 4 | uniq -c | xargs");
    assert_string_equal(sandbox->out, "3 ~/.cache/benchbot ~/.cache/go-build ~/.cache/pip ~/.npm\n");
}

TEST(the_jobs_that_share_a_build_are_set_up_alike)
{
    g_autoptr(Sandbox) sandbox = initialised(GO PYTEST "touch a/fast.c");
    sandbox_sh(sandbox, "steps() { sed -n \"/^  $1:/,\\$p\" " WORKFLOW
                        " | sed -nE '/id: cache|uses: YOUR_ORG/q; /steps:/,$p'; }; "
                        "steps measure >measure; steps baseline | diff measure - && cat measure");
    assert_contains(sandbox->out, "setup-python");
}

#define CRATES                                                                                                         \
    "for crate in one work/two work/three; do mkdir -p $crate/benches; touch $crate/Cargo.toml; "                      \
    "echo 'criterion_main!(a);' >$crate/benches/a.rs; done; echo [workspace] >work/Cargo.toml"

static void assert_keeps(Sandbox *sandbox, const char *folders)
{
    g_autofree char *text = sandbox_read(sandbox, "benchbot.yml");
    g_autoptr(Config) config = config_parse(text, "benchbot.yml", NULL);
    require(config);
    g_autofree char *kept = config->keep ? g_strjoinv(" ", config->keep) : g_strdup("");
    assert_string_equal(kept, folders);
}

TEST(no_folder_is_kept_on_a_guess)
{
    g_autoptr(Sandbox) rust = initialised(CRATES), other = initialised(GO);
    assert_keeps(rust, "");
    assert_keeps(other, "");
}

TEST(cargo_is_asked_where_its_target_folder_is)
{
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_add_tool(sandbox, "cargo",
                     "case $PWD in */one) folder=$PWD/../.out;; *) folder=/elsewhere;; esac\n"
                     "echo \"{\\\"packages\\\": [], \\\"target_directory\\\": \\\"$folder\\\"}\"\n");
    sandbox_sh(sandbox, CRATES);
    sandbox_commit(sandbox, "crates");
    sandbox_expect(sandbox, 3, "benchbot init");
    assert_keeps(sandbox, ".out");
}

TEST(requirements_beside_the_benchmarks_are_installed)
{
    g_autoptr(Sandbox) sandbox =
        initialised(PYTEST "mkdir a/perf a/docs; mv a/test_a.py a/perf; "
                           "touch a/requirements.txt a/perf/requirements.txt a/docs/requirements.txt");
    g_autofree char *config = sandbox_read(sandbox, "benchbot.yml");
    assert_contains(config, " pytest-benchmark -r requirements.txt -r perf/requirements.txt -e .\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearest_version_file_that_the_runner_can_follow_is_followed),
        cmocka_unit_test(ccache_is_installed_where_there_is_c_to_compile),
        cmocka_unit_test(each_step_of_the_cache_names_the_same_folders_of_the_projects_tools),
        cmocka_unit_test(the_jobs_that_share_a_build_are_set_up_alike),
        cmocka_unit_test(no_folder_is_kept_on_a_guess),
        cmocka_unit_test(cargo_is_asked_where_its_target_folder_is),
        cmocka_unit_test(requirements_beside_the_benchmarks_are_installed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
