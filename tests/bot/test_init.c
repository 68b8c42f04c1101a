#include "bot/config/config.h"
#include "tests/support/sandbox.h"

#define WORKFLOW ".github/workflows/benchbot.yml"

/* Runs init, and checks that the program accepts the configuration, and that no placeholder is left anywhere. */
static char *initialise(Sandbox *sandbox)
{
    sandbox_sh(sandbox, "benchbot init && ! grep -E '@[A-Z]+@' benchbot.yml .github/workflows/*");
    char *text = sandbox_read(sandbox, "benchbot.yml");
    g_autoptr(GError) error = NULL;
    g_autoptr(Config) config = config_parse(text, "benchbot.yml", &error);
    assert_no_error(error);
    return text;
}

/* A project in which init finds a suite without running anything. */
static Sandbox *with_a_benchmark(void)
{
    Sandbox *sandbox = sandbox_new();
    sandbox_write(sandbox, "a_test.go", "func BenchmarkA(b *testing.B) {}");
    return sandbox;
}

TEST(each_harness_gets_its_suite_and_its_toolchain)
{
    static const struct {
        const char *files[2][2];
        const char *in_config, *in_workflow;
    } cases[] = {
        { { { "CMakeLists.txt", "target_link_libraries(micro benchmark::benchmark_main)" } },
          "${BENCHBOT_LENGTH:---benchmark_min_time=0.0077 --benchmark_repetitions=3}",
          "libbenchmark-dev" },
        { { { "CMakeLists.txt", "" }, { "b.cpp", "BENCHMARK(\"sort\") { return 1; };" } },
          "--target bench\n",
          "catch2" },
        { { { "api/go.mod", "module api" }, { "api/x/x_test.go", "package x\r\nfunc BenchmarkX(b *testing.B) {}" } },
          "    dir: api/x\n",
          "setup-go" },
        { { { "Cargo.toml", "[dev-dependencies]\ncriterion = \"0.5\"" },
            { "benches/a/main.rs", "criterion_main!(a);" } },
          "--measurement-time 0.023 ",
          "rustup update" },
        { { { "Cargo.toml", "" }, { "benches/a.rs", "// Unlike criterion.\nfn main() { divan::main() }" } },
          "--bench ${BENCHBOT_LENGTH:---min-time 0.031 --max-time 0.031} -- \"$BENCHBOT_FILTER\" 2>&1\n    format: divan",
          "rustup update" },
        { { { "Cargo.toml", "" }, { "benches/a.rs", "#[bench]\nfn a() {}" } },
          "--bench a -- --exact $BENCHBOT_FILTER 2>&1",
          "nightly" },
        { { { "pyproject.toml", "[project]\n" }, { "tests/test_a.py", "def test_a(data,\n benchmark):" } },
          "pytest-benchmark -e .\n",
          "setup-python" },
        { { { "pnpm-lock.yaml", "" }, { "src/a.bench.ts", "import { bench } from 'vitest'\nbench('a', f)" } },
          "npx --yes pnpm@10 install",
          "setup-node" },
        { { { "package.json", "{\"vitest\": \"^5.0.0\"}" }, { "a.bench.js", "import { test } from 'vitest'" } },
          "--reporter=json --outputFile=",
          "setup-node" },
        { { { "package.json", "{\"vitest\": \"^1.2.0\"}" }, { "a.bench.js", "import { bench } from 'vitest'" } },
          "--reporter=json --outputFile=",
          "setup-node" },
        { { { "tox.ini", "[pytest]\naddopts = -n auto" }, { "test_a.py", "def test_a(benchmark):" } },
          " -o addopts=\n",
          "setup-python" },
        { { { "test_a.py", "@pytest.mark.benchmark\ndef test_a():" } }, "format: pytest-codspeed", "setup-python" },
        { { { "asv.conf.json", "{\n\"results_dir\": \".asv/results\"}" } }, "output: .asv/results/", "setup-python" },
        { { { "package.json", "{\"tsx\": \"4\"}" }, { "a.ts", "import { Bench } from 'tinybench'\nb.run()" } },
          "node --import tsx --import ",
          "setup-node" },
        { { { "package.json", "{\"scripts\": {\"build\": \"tsc\"}}" },
            { "a.js", "require('./dist'), require('tinybench'), b.runSync()" } },
          "npm install && npm run build\n",
          "setup-node" },
        { { { "perf/a.js", "const B = require('benchmark')" } }, "/perf/a.js\"", "setup-node" },
        { { { "jmh/pom.xml", "<groupId>org.openjdk.jmh</groupId>" } },
          "jmh/target/benchmarks.jar \"${BENCHBOT_FILTER:-.}\" -foe true",
          "setup-java" },
        { { { "build.gradle.kts", "id(\"me.champeau.jmh\")" } }, "jmhJar", "setup-java" },
        { { { "P/P.csproj", "<PackageReference Include=\"BenchmarkDotNet\" />" } }, "dir: P\n", "setup-dotnet" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Sandbox) sandbox = sandbox_new();
        for (size_t j = 0; j < 2 && cases[i].files[j][0]; j++)
            sandbox_write(sandbox, cases[i].files[j][0], cases[i].files[j][1]);
        g_autofree char *config = initialise(sandbox);
        g_autofree char *workflow = sandbox_read(sandbox, WORKFLOW);
        assert_contains(config, cases[i].in_config);
        assert_contains(config, "These suites are untried");
        assert_true(g_regex_match_simple("BENCHBOT_(FILTER|HOOKS)", config, 0, 0));
        assert_contains(workflow, cases[i].in_workflow);
        bool is_native = g_regex_match_simple("cmake|cargo|go test", config, 0, 0);
        assert_int_equal(g_regex_match_simple("align-functions=64|align-all-functions=6|funcalign=64", config, 0, 0),
                         is_native);
        sandbox_sh(sandbox, "test $(grep -c '^  - name:' benchbot.yml) = 1");
    }
}

TEST(other_peoples_benchmarks_are_not_the_projects)
{
    g_autoptr(Sandbox) sandbox = sandbox_new();
    static const char *const folders[] = { "vendor", "node_modules/x", "ignored", "submodule", "a b; id" };
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *path = g_build_filename(folders[i], "x_test.go", NULL);
        sandbox_write(sandbox, path, "func BenchmarkX() {}");
    }
    sandbox_sh(sandbox, "git init -q; echo ignored/ > .gitignore; touch submodule/.git; ln -s . loop");
    sandbox_expect(sandbox, 3, "benchbot init");
    assert_contains(sandbox->err, "Found nothing");
}

TEST(the_example_suite_fails_until_it_is_edited)
{
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_expect(sandbox, 3, "benchbot init");
    sandbox_sh(sandbox, "test ! -e .github");
    sandbox_commit(sandbox, "set up");
    sandbox_expect(sandbox, 3, "benchbot run --markdown -");
    assert_contains(sandbox->out, "say in benchbot.yml what to measure");
}

TEST(nothing_is_overwritten)
{
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "benchbot.yml", "mine");
    sandbox_sh(sandbox, "mkdir -p .github/workflows; ln -s nowhere " WORKFLOW "; benchbot init");
    assert_contains(sandbox->err, "Kept benchbot.yml");
    sandbox_sh(sandbox, "test $(cat benchbot.yml) = mine && test -L " WORKFLOW " && test ! -e " WORKFLOW
                        " && test -s .github/workflows/benchbot-forks.yml");
}

TEST(the_workflows_name_the_default_branch_and_the_action)
{
    g_autoptr(Sandbox) sandbox = with_a_benchmark();
    sandbox_expect(sandbox, 2, "benchbot init --action 'a/b@v1 # x'");
    sandbox_sh(sandbox, "git init -q -b trunk; mkdir src; cd src; benchbot init --action octo/benchbot@v1");
    assert_lacks(sandbox->err, "placeholder");
    g_autofree char *workflow = sandbox_read(sandbox, WORKFLOW);
    assert_contains(workflow, "branches: ['trunk']");
    assert_contains(workflow, "uses: octo/benchbot@v1\n");
}

TEST(the_job_that_runs_a_pull_requests_code_cannot_write)
{
    g_autoptr(Sandbox) sandbox = with_a_benchmark();
    sandbox_sh(sandbox, "benchbot init && sed -n '/^  measure:/,/^  report:/p' " WORKFLOW);
    assert_contains(sandbox->out, "contents: read");
    assert_contains(sandbox->out, "dry-run: true");
    assert_contains(sandbox->out, "persist-credentials: false");
    assert_lacks(sandbox->out, ": write");
    assert_lacks(sandbox->out, "secrets.");
}

TEST(the_sparse_checkouts_bring_the_configuration_into_a_used_workspace)
{
    g_autoptr(Sandbox) sandbox = with_a_benchmark();
    sandbox_write(sandbox, "src/big.c", "");
    sandbox_sh(sandbox, "benchbot init");
    sandbox_commit(sandbox, "set up");
    sandbox_sh(sandbox,
               "set -e; for name in $(grep -rhoP 'sparse-checkout: \\K\\S+' .github); do\n"
               "git sparse-checkout set $name; test ! -e src; ls benchbot.yml; git sparse-checkout disable; done");
    assert_string_equal(sandbox->out, "benchbot.yml\nbenchbot.yml\nbenchbot.yml\n");
}

TEST(pages_are_published_only_when_asked_and_by_a_job_that_builds_nothing)
{
    g_autoptr(Sandbox) sandbox = with_a_benchmark();
    sandbox_sh(sandbox, "benchbot init --no-trial && ! grep -riE 'pages|dashboard' .github benchbot.yml");
    sandbox_sh(sandbox, "rm -r .github benchbot.yml; benchbot init --no-trial --pages");
    assert_contains(sandbox->err, "replaces any GitHub Pages site");
    assert_contains(sandbox->err, "Source to 'GitHub Actions'");
    sandbox_sh(sandbox, "sed '/^  pages:/,$d' " WORKFLOW);
    assert_contains(sandbox->out, "setup-go");
    assert_lacks(sandbox->out, "pages: write");
    sandbox_sh(sandbox, "sed -n '/^  pages:/,$p' " WORKFLOW);
    assert_contains(sandbox->out, "pages: write");
    assert_contains(sandbox->out, "command: history");
    assert_lacks(sandbox->out, "contents: write");
    assert_lacks(sandbox->out, "setup-go");
    assert_lacks(sandbox->out, "run:");
}

TEST(the_dashboards_address_comes_from_origin)
{
    static const char *const cases[][2] = {
        { "https://github.com/Octo/Demo", "https://octo.github.io/Demo/" },
        { "https://me:secret@github.com/octo/demo.js.git/", "https://octo.github.io/demo.js/" },
        { "git@github.com:42/demo.git", "https://42.github.io/demo/" },
        { "ssh://git@ssh.github.com:443/octo/demo.git", "https://octo.github.io/demo/" },
        { "git@github.com:Octo/octo.GitHub.io.git", "https://octo.github.io/" },
        { "git@github.com:octo/other.github.io", "https://octo.github.io/other.github.io/" },
        { "https://github.com.example.invalid/octo/demo", NULL },
        { "/srv/github.com/octo/demo", NULL },
        { NULL, NULL },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Sandbox) sandbox = with_a_benchmark();
        sandbox_sh(sandbox, "git init -q");
        if (cases[i][0])
            sandbox_sh(sandbox, "git remote add origin '%s'", cases[i][0]);
        sandbox_sh(sandbox, "benchbot init --no-trial --pages");
        g_autofree char *text = sandbox_read(sandbox, "benchbot.yml");
        g_autoptr(Config) config = config_parse(text, "benchbot.yml", NULL);
        require(config);
        if (cases[i][1]) {
            assert_string_equal(config->dashboard, cases[i][1]);
            assert_lacks(sandbox->err, "dashboard:");
        } else {
            assert_null(config->dashboard);
            assert_contains(sandbox->err, "'dashboard: ADDRESS'");
        }
    }
}

TEST(a_project_that_is_set_up_already_is_told_what_to_add_for_pages)
{
    g_autoptr(Sandbox) sandbox = with_a_benchmark();
    sandbox_sh(sandbox, "git init -q; git remote add origin git@github.com:octo/demo; benchbot init --no-trial");
    sandbox_sh(sandbox, "benchbot init --pages >../job");
    assert_contains(sandbox->err, "add the line 'dashboard: https://octo.github.io/demo/'");
    sandbox_sh(sandbox,
               "cat " WORKFLOW " ../job >../joined; rm " WORKFLOW "; benchbot init --pages; cmp ../joined " WORKFLOW);
    assert_string_equal(sandbox->out, "");
}

TEST(a_pull_request_saves_only_under_its_own_ref_and_the_writing_job_restores_nothing)
{
    g_autoptr(Sandbox) sandbox = with_a_benchmark();
    sandbox_sh(sandbox, "benchbot init && sed -n '/^  measure:/,/^  report:/p' .github/workflows/benchbot.yml");
    assert_contains(sandbox->out, "cache/restore@");
    assert_true(g_regex_match_simple(
        "!cancelled\\(\\) && github.event_name == 'pull_request' &&\n[^|\n]*\n *uses: actions/cache/save@",
        sandbox->out, 0, 0));
    sandbox_sh(sandbox, "sed -n '/^  gate:/,/^  measure:/p' .github/workflows/benchbot.yml");
    assert_contains(sandbox->out, "github.event_name == 'workflow_dispatch' && '--no-forks'");
    sandbox_sh(sandbox, "sed -n '/^  report:/,$p' .github/workflows/benchbot.yml");
    assert_lacks(sandbox->out, "cache/restore");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pull_request_saves_only_under_its_own_ref_and_the_writing_job_restores_nothing),
        cmocka_unit_test(each_harness_gets_its_suite_and_its_toolchain),
        cmocka_unit_test(other_peoples_benchmarks_are_not_the_projects),
        cmocka_unit_test(the_example_suite_fails_until_it_is_edited),
        cmocka_unit_test(nothing_is_overwritten),
        cmocka_unit_test(the_workflows_name_the_default_branch_and_the_action),
        cmocka_unit_test(the_job_that_runs_a_pull_requests_code_cannot_write),
        cmocka_unit_test(the_sparse_checkouts_bring_the_configuration_into_a_used_workspace),
        cmocka_unit_test(pages_are_published_only_when_asked_and_by_a_job_that_builds_nothing),
        cmocka_unit_test(the_dashboards_address_comes_from_origin),
        cmocka_unit_test(a_project_that_is_set_up_already_is_told_what_to_add_for_pages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
