/* Node.js packages. With vitest a package is a suite; with Tinybench or Benchmark.js each script is one. */
#include <string.h>

#include "assets/suite_benchmarkjs_yml.h"
#include "assets/suite_tinybench_yml.h"
#include "assets/suite_vitest_yml.h"
#include "bot/discover/search.h"
#include "report/util/text.h"

#define IMPORT_OF "(require\\(|import\\(|from )[\"']"

static const SuiteKind vitest = { "vitest", "vitest", &node_toolchain, asset_suite_vitest_yml };
static const SuiteKind tinybench = { "Tinybench", "tinybench", &node_toolchain, asset_suite_tinybench_yml };
static const SuiteKind benchmarkjs = { "Benchmark.js", "benchmarkjs", &node_toolchain, asset_suite_benchmarkjs_yml };

static const char *install_command(const Project *project, const char *folder)
{
    static const char *const by_lock_file[][2] = {
        { "pnpm-lock.yaml", "corepack pnpm install" },
        { "yarn.lock", "corepack yarn install" },
        { "package-lock.json", "npm ci" },
    };
    /* The root's lock file covers other packages only in a workspace. */
    bool is_workspace = project_has(project, ".", "pnpm-workspace.yaml") ||
                        project_file_matches(project, "package.json", "\"workspaces\"\\s*:");
    for (size_t i = 0; i < G_N_ELEMENTS(by_lock_file); i++)
        if (project_has(project, folder, by_lock_file[i][0]) ||
            (is_workspace && project_has(project, ".", by_lock_file[i][0])))
            return by_lock_file[i][1];
    return "npm install";
}

/* Node's options for the package's own way to run TypeScript. Without one, Node.js 22 strips the types itself. */
static const char *loader_of(const Project *project, const char *manifest, const char *file)
{
    static const char *const by_dependency[][2] = {
        { "\"tsx\"\\s*:", "--import tsx " },
        { "\"@oxc-node/core\"\\s*:", "--import @oxc-node/core/register " },
        { "\"@swc-node/register\"\\s*:", "--import @swc-node/register/esm-register " },
    };
    for (size_t i = 0; g_str_has_suffix(file, "ts") && i < G_N_ELEMENTS(by_dependency); i++)
        if (project_file_matches(project, manifest, by_dependency[i][0]) ||
            project_file_matches(project, "package.json", by_dependency[i][0]))
            return by_dependency[i][1];
    return "";
}

static void add_script(Search *search, const SuiteKind *kind, const char *file)
{
    const Project *project = search->project;
    g_autofree char *folder = project_folder_with(project, file, "package.json", false);
    g_autofree char *manifest = project_path(folder, "package.json");
    bool needs_build = kind == &tinybench && project_file_matches(project, manifest, "\"build\"\\s*:\\s*\"") &&
                       !project_file_matches(project, file, IMPORT_OF "[./]*src\\b");
    g_autofree char *install =
        g_strconcat(install_command(project, folder), needs_build ? " && npm run build" : "", NULL);
    g_autofree char *name = g_strndup(file, (size_t)(strrchr(file, '.') - file));
    search_add_suite(search, kind, name, folder, "@INSTALL@", install, "@LOADER@", loader_of(project, manifest, file),
                     "@FILE@", file, NULL);
    search_add_source(search, file);
}

static bool has_output_json(const Search *search, const char *folder, const char *install)
{
    g_autofree char *command = g_strconcat(install, " >&2; node -p \"require('vitest/package.json').version\"", NULL);
    g_autoptr(GString) version = search_ask(search, "the package manager", folder, command);
    g_autofree char *manifest = project_path(folder, "package.json");
    return version ? g_regex_match_simple("^[0-4]\\.", version->str, 0, 0)
                   : !project_file_matches(search->project, manifest, "\"vitest\":\\s*\"[~^>=]*([5-9]|\\d\\d|latest)");
}

static void find_vitest_suites(Search *search)
{
    g_autoptr(GPtrArray) files =
        project_find(search->project, "\\.bench(mark)?\\.[cm]?[jt]sx?$", "[\"']vitest[\"']|^\\h*bench\\(");
    g_autoptr(GPtrArray) folders = search_folders(search, files, "package.json", false);
    for (unsigned i = 0; i < files->len; i++)
        search_add_source(search, files->pdata[i]);
    for (unsigned i = 0; i < folders->len; i++) {
        const char *folder = folders->pdata[i], *install = install_command(search->project, folder);
        const char *output = has_output_json(search, folder, install) ? "--outputJson" : "--reporter=json --outputFile";
        search_add_suite(search, &vitest, folder, folder, "@INSTALL@", install, "@OUTPUT@", output, NULL);
    }
}

void find_node_suites(Search *search)
{
    find_vitest_suites(search);
    g_autoptr(GPtrArray) files = project_find(search->project, "(?<!\\.d)\\.[cm]?[jt]s$", IMPORT_OF "tinybench[\"']");
    for (unsigned i = 0; i < files->len; i++) {
        const char *file = files->pdata[i];
        if (project_file_matches(search->project, file, "\\.run(Sync|Concurrently)?\\("))
            add_script(search, &tinybench, file);
        else
            texts_add(search->left_out, "%s: it imports Tinybench, but runs no benchmarks itself", file);
    }
    g_autoptr(GPtrArray) scripts = project_find(search->project, "\\.[cm]?js$", IMPORT_OF "benchmark[\"']");
    for (unsigned i = 0; i < scripts->len; i++)
        add_script(search, &benchmarkjs, scripts->pdata[i]);
}
