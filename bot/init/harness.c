#include "bot/init/harness.h"

#include <string.h>

#include "assets/setup_catch2_yml.h"
#include "assets/setup_dotnet_yml.h"
#include "assets/setup_gbench_yml.h"
#include "assets/setup_go_yml.h"
#include "assets/setup_java_yml.h"
#include "assets/setup_node_yml.h"
#include "assets/setup_python_yml.h"
#include "assets/setup_rust_nightly_yml.h"
#include "assets/setup_rust_yml.h"
#include "assets/setup_unknown_yml.h"
#include "assets/suite_benchmarkjs_yml.h"
#include "assets/suite_catch2_yml.h"
#include "assets/suite_criterion_yml.h"
#include "assets/suite_dotnet_yml.h"
#include "assets/suite_gbench_yml.h"
#include "assets/suite_go_yml.h"
#include "assets/suite_jmh_gradle_yml.h"
#include "assets/suite_jmh_maven_yml.h"
#include "assets/suite_libtest_yml.h"
#include "assets/suite_pytest_yml.h"
#include "assets/suite_unknown_yml.h"
#include "assets/suite_vitest_yml.h"
#include "bot/init/cmake.h"
#include "bot/init/template.h"
#include "bot/log.h"

typedef struct {
    const char *name;
    const char *path_pattern, *text_pattern; /* of a file that gives the harness away */
    const char *manifests;                   /* files that mark the folder to work in; NULL: that file's own */
    const char *suite, *setup;
    const char *cmake_library;                                    /* a suite is made for each program that links it */
    char *(*options)(const Project *project, const char *folder); /* gives the suite's @OPTIONS@ */
} Harness;

static char *cmake_options(const Project *project, G_GNUC_UNUSED const char *folder)
{
    return cmake_benchmark_options(project);
}

static bool manifest_matches(const Project *project, const char *folder, const char *name, const char *pattern)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *manifest = project_read(project, path);
    return g_regex_match_simple(pattern, manifest, G_REGEX_MULTILINE, 0);
}

/* Before 0.4 it takes only whole seconds. */
static char *criterion_seconds(const Project *project, const char *folder)
{
    bool is_old = manifest_matches(project, folder, "Cargo.toml", "\\bcriterion\\b(\\]\\s*)?.*\"[~^=]?0\\.[123]\\b");
    return g_strdup(is_old ? "1" : "0.2");
}

static char *pip_options(const Project *project, const char *folder)
{
    bool is_package = project_has(project, folder, "setup.py") ||
                      manifest_matches(project, folder, "pyproject.toml", "^\\[(project|build-system)\\]");
    return g_strconcat(project_has(project, folder, "requirements.txt") ? " -r requirements.txt" : "",
                       is_package ? " ." : "", NULL);
}

static char *node_install(const Project *project, const char *folder)
{
    static const char *const by_lock_file[][2] = {
        { "pnpm-lock.yaml", "corepack pnpm install" },
        { "yarn.lock", "corepack yarn install" },
        { "package-lock.json", "npm ci" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(by_lock_file); i++)
        if (project_has(project, folder, by_lock_file[i][0]) || project_has(project, ".", by_lock_file[i][0]))
            return g_strdup(by_lock_file[i][1]);
    return g_strdup("npm install");
}

#define GBENCH_LIBRARY "(?:benchmark::)?benchmark(?:_main)?"

static const Harness harnesses[] = {
    { "Google Benchmark", "CMakeLists\\.txt$|\\.(cc|cpp|cxx|h|hpp)$",
      "^\\h*#\\h*include\\h*[<\"]benchmark/benchmark\\.h|\\bbenchmark::benchmark|find_package\\(benchmark\\b",
      "CMakeLists.txt", asset_suite_gbench_yml, asset_setup_gbench_yml, GBENCH_LIBRARY, cmake_options },
    { "Catch2", "\\.(cc|cpp|cxx)$", "\\bBENCHMARK(_ADVANCED)?\\(\"", "CMakeLists.txt", asset_suite_catch2_yml,
      asset_setup_catch2_yml, "(?:Catch2::)?Catch2(?:WithMain)?", cmake_options },
    { "Go benchmarks", "_test\\.go$", "^func Benchmark", "go.mod", asset_suite_go_yml, .setup = asset_setup_go_yml },
    { "criterion", "Cargo\\.toml$", "^(\\[dev-dependencies\\.)?criterion\\b", NULL, asset_suite_criterion_yml,
      asset_setup_rust_yml, .options = criterion_seconds },
    { "libtest benchmarks", "\\.rs$", "^\\h*#\\[bench\\]", "Cargo.toml", asset_suite_libtest_yml,
      .setup = asset_setup_rust_nightly_yml },
    { "pytest-benchmark", "\\.py$|pyproject\\.toml$|requirements.*\\.txt$",
      "\\bdef test\\w*\\([^)]*\\bbenchmark\\b|\\bpytest[-_]benchmark\\b", "pyproject.toml setup.py",
      asset_suite_pytest_yml, asset_setup_python_yml, .options = pip_options },
    { "vitest", "\\.bench(mark)?\\.[cm]?[jt]sx?$|package\\.json$", "[\"']vitest[\"']\\s*(?![\\s:])|\\bvitest bench\\b",
      "package.json", asset_suite_vitest_yml, asset_setup_node_yml, .options = node_install },
    { "Benchmark.js", "\\.[cm]?js$", "(require\\(|from )[\"']benchmark[\"']", "package.json",
      asset_suite_benchmarkjs_yml, asset_setup_node_yml, .options = node_install },
    { "JMH with Maven", "pom\\.xml$", "\\borg\\.openjdk\\.jmh\\b", NULL, asset_suite_jmh_maven_yml,
      .setup = asset_setup_java_yml },
    { "JMH with Gradle", "build\\.gradle(\\.kts)?$", "\\bme\\.champeau\\.(gradle\\.)?jmh\\b", NULL,
      asset_suite_jmh_gradle_yml, .setup = asset_setup_java_yml },
    { "BenchmarkDotNet", "\\.[cf]sproj$", "\"BenchmarkDotNet\"", NULL, asset_suite_dotnet_yml,
      .setup = asset_setup_dotnet_yml },
};

static void add_suites(Findings *findings, const Project *project, const Harness *harness, const char *file)
{
    /* CMake starts from the top, where other tools start from the package. */
    g_autofree char *folder = harness->manifests
                                  ? project_folder_with(project, file, harness->manifests, harness->cmake_library)
                                  : g_path_get_dirname(file);
    g_autofree char *options = harness->options ? harness->options(project, folder) : g_strdup("");
    g_autofree char *suite = template_fill(harness->suite, "@FOLDER@", folder, "    dir: .\n", "", "@FILE@", file,
                                           "@OPTIONS@", options, NULL);
    if (!harness->cmake_library) {
        g_string_append(findings->suites, suite);
        return;
    }
    bool is_guess = false;
    g_autoptr(GPtrArray) targets = cmake_programs_linking(project, harness->cmake_library, &is_guess);
    if (is_guess)
        log_warning("cannot tell which CMake target that is; check the suite's build and run in benchbot.yml");
    for (unsigned i = 0; i < targets->len; i++) {
        g_autofree char *name = g_strdup_printf("- name: %s\n", (const char *)targets->pdata[i]);
        g_autofree char *filled = template_fill(suite, "@TARGET@", targets->pdata[i], NULL);
        if (!strstr(findings->suites->str, name))
            g_string_append(findings->suites, filled);
    }
}

static void add_overlay(Findings *findings, const char *file)
{
    g_autoptr(GRegex) folder = g_regex_new("^bench(es|marks?)?/", G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *found = g_regex_match(folder, file, 0, &match) ? g_match_info_fetch(match, 0) : NULL;
    if (found && !g_ptr_array_find_with_equal_func(findings->overlay, found, g_str_equal, NULL))
        g_ptr_array_add(findings->overlay, g_steal_pointer(&found));
}

void findings_init(Findings *findings, const Project *project)
{
    *findings = (Findings){ g_string_new(NULL), g_string_new(NULL), g_ptr_array_new_with_free_func(g_free) };
    for (const Harness *harness = harnesses; harness < harnesses + G_N_ELEMENTS(harnesses); harness++) {
        const char *file = project_find(project, harness->path_pattern, harness->text_pattern);
        if (!file)
            continue;
        log_info("Found %s in %s", harness->name, file);
        add_suites(findings, project, harness, file);
        add_overlay(findings, file);
        if (!strstr(findings->setup->str, harness->setup))
            g_string_append(findings->setup, harness->setup);
    }
    if (findings->suites->len == 0) {
        log_info("Found no harness that benchbot knows; say in benchbot.yml what to measure");
        g_string_assign(findings->suites, asset_suite_unknown_yml);
        g_string_assign(findings->setup, asset_setup_unknown_yml);
    }
}

void findings_clear(Findings *findings)
{
    g_string_free(findings->suites, true);
    g_string_free(findings->setup, true);
    g_ptr_array_unref(findings->overlay);
}
