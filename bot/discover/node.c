/* Node.js packages. With vitest a package is a suite; with other harnesses each script is one. */
#include "bot/discover/node.h"

#include "assets/suite_benchmarkjs_yml.h"
#include "assets/suite_tinybench_yml.h"
#include "assets/suite_vitest_yml.h"
#include "bot/discover/build_systems.h"
#include "bot/discover/probe.h"
#include "bot/discover/stand_ins.h"
#include "bot/discover/template.h"
#include "report/util/json.h"
#include "report/util/text.h"

#define IMPORT_OF "(require\\(|import\\(|from )[\"']"

static const SuiteKind vitest = { "vitest", "vitest", &node_toolchain, asset_suite_vitest_yml };

typedef struct {
    SuiteKind kind;
    const char *hook; /* the build's last line; a hook finds its harness only from within the package */
} ScriptHarness;

static const ScriptHarness tinybench = {
    { "Tinybench", "tinybench", .keys = asset_suite_tinybench_yml },
    "cp \"$BENCHBOT_HOOKS/tinybench.mjs\" .benchbot-brief.mjs # shortens, selects and records the benchmarks",
};
static const ScriptHarness benchmarkjs = {
    { "Benchmark.js", "benchmarkjs", .keys = asset_suite_benchmarkjs_yml },
    "cp \"$BENCHBOT_HOOKS/benchmarkjs.cjs\" .benchbot-brief.cjs # shortens and selects the benchmarks",
};

static cJSON *read_manifest(const Project *project, const char *folder)
{
    g_autofree char *path = project_path(folder, "package.json"), *text = project_read(project, path);
    return json_parse(text, NULL);
}

static bool has_script(const Project *project, const char *folder, const char *name)
{
    g_autoptr(cJSON) manifest = read_manifest(project, folder);
    return json_string(json_member(manifest, "scripts"), name) != NULL;
}

/* The root's lock file covers other packages only in a workspace. NULL when it has none of that name. */
static const char *folder_of_lock(const Project *project, const char *folder, const char *name)
{
    bool is_workspace = project_has(project, ".", "pnpm-workspace.yaml") ||
                        project_file_matches(project, "package.json", "\"workspaces\"\\s*:");
    return project_has(project, folder, name) ? folder : is_workspace && project_has(project, ".", name) ? "." : NULL;
}

/* npx fetches the others, since not every Node.js comes with corepack. */
static char *package_manager(const Project *project, const char *folder)
{
    const char *pnpm = folder_of_lock(project, folder, "pnpm-lock.yaml"),
               *yarn = folder_of_lock(project, folder, "yarn.lock");
    if (!pnpm && !yarn)
        return g_strdup("npm");
    g_autoptr(cJSON) manifest = read_manifest(project, pnpm ? pnpm : yarn);
    const char *named = json_string(manifest, "packageManager");
    g_auto(GStrv) parts = g_regex_split_simple(pnpm ? "^pnpm@([\\d.]+)" : "^yarn@([\\d.]+)", named ? named : " ", 0, 0);
    g_autofree char *lock = pnpm ? project_path(pnpm, "pnpm-lock.yaml") : project_path(yarn, "yarn.lock");
    if (pnpm)
        return g_strconcat("npx --yes pnpm@",
                           parts[1]                                                       ? parts[1]
                           : project_file_matches(project, lock, "^lockfileVersion: '?5") ? "7"
                           : project_file_matches(project, lock, "^lockfileVersion: '?6") ? "8"
                                                                                          : "10",
                           NULL);
    return project_file_matches(project, lock, "^__metadata:")
               ? g_strconcat("npx --yes --package @yarnpkg/cli-dist@", parts[1] ? parts[1] : "4", " yarn", NULL)
               : g_strdup("npx --yes yarn@1");
}

char *node_build(const Project *project, const char *folder, bool runs_build)
{
    g_autofree char *manager = package_manager(project, folder);
    bool is_locked = g_str_equal(manager, "npm") && folder_of_lock(project, folder, "package-lock.json");
    GString *lines = g_string_new(NULL);
    g_string_printf(lines, "%s %s", manager, is_locked ? "ci" : "install");
    if (runs_build && has_script(project, folder, "build")) {
        g_string_append_printf(lines, " && %s run build", manager);
    } else if (runs_build && !g_str_equal(folder, ".") && has_script(project, ".", "build")) {
        /* A folder of benchmarks with a package of its own uses what the root builds. */
        g_autofree char *root = node_build(project, ".", true),
                        *first = g_strdup_printf("(cd \"$BENCHBOT_ROOT\" && %s) && ", root);
        g_string_prepend(lines, first);
    }
    return g_string_free(lines, false);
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

/* Without a `harness`, its output says what it is. */
static void add_script(Search *search, const ScriptHarness *harness, const char *file)
{
    const Project *project = search->project;
    g_autofree char *folder = project_folder_with(project, file, "package.json", false);
    g_autofree char *manifest = project_path(folder, "package.json");
    g_autofree char *install =
        node_build(project, folder, !project_file_matches(project, file, IMPORT_OF "[./]*src\\b"));
    g_autofree char *name = project_stem(file);
    const char *loader = loader_of(project, manifest, file);
    if (harness) {
        g_autofree char *build = g_strconcat(install, "\n", harness->hook, NULL);
        search_add_built(search, &harness->kind, name, &(Recipe){ &node_toolchain, folder, build }, "@LOADER@", loader,
                         "@FILE@", file, NULL);
    } else {
        g_autofree char *command = g_strdup_printf("node %s\"$BENCHBOT_ROOT/%s\"", loader, file);
        Recipe recipe = { &node_toolchain, folder, install };
        if (!search_build(search, &recipe, name) || !probe_command(search, &recipe, name, command))
            return;
    }
    search_add_source(search, file);
}

/* vitest has that option from 1.6 up to 4. */
static bool has_output_json(const Search *search, const char *folder, const char *install)
{
    g_autofree char *command = g_strconcat(install, " >&2; node -p \"require('vitest/package.json').version\"", NULL);
    g_autoptr(GString) version = search_ask(search, "the package manager", folder, command);
    g_autofree char *manifest = project_path(folder, "package.json");
    return version ? g_regex_match_simple("^(1\\.[6-9]|[2-4]\\.)", version->str, 0, 0)
                   : !project_file_matches(search->project, manifest,
                                           "\"vitest\":\\s*\"[~^>=]*(0|1\\.[0-5]\\.|[5-9]|\\d\\d|latest)");
}

static void find_vitest_suites(Search *search)
{
    g_autoptr(GPtrArray) files =
        project_find(search->project, "\\.bench(mark)?\\.[cm]?[jt]sx?$", "[\"']vitest[\"']|^\\h*bench\\(");
    g_autoptr(GPtrArray) folders = search_folders(search, files, "package.json", false);
    for (unsigned i = 0; i < files->len; i++)
        search_add_source(search, files->pdata[i]);
    for (unsigned i = 0; i < folders->len; i++) {
        const char *folder = folders->pdata[i];
        g_autofree char *install = node_build(search->project, folder, false);
        const char *output = has_output_json(search, folder, install) ? "--outputJson" : "--reporter=json --outputFile";
        search_add_suite(search, &vitest, folder, folder, "@INSTALL@", install, "@OUTPUT@", output, NULL);
    }
}

static void try_package_scripts(Search *search)
{
    static const char *const names[] = { "bench", "benchmark", "benchmarks", "perf" };
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (!has_script(search->project, ".", names[i]))
            continue;
        g_autofree char *build = node_build(search->project, ".", true),
                        *manager = package_manager(search->project, ".");
        g_autofree char *command = g_strconcat(manager, " --silent run ", names[i], NULL);
        Recipe recipe = { &node_toolchain, ".", build };
        if (!search_build(search, &recipe, names[i]) || !probe_command(search, &recipe, names[i], command))
            continue;
        g_autoptr(GPtrArray) sources = project_find(search->project, "^bench(marks?)?(/|\\.[cm]?[jt]s$)", "");
        for (unsigned j = 0; j < sources->len; j++)
            search_add_source(search, sources->pdata[j]);
        return;
    }
}

void find_node_suites(Search *search)
{
    unsigned before = search->drafts->len;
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
    g_autoptr(GPtrArray) others = project_find(search->project, "\\.[cm]?[jt]s$", IMPORT_OF "mitata[\"']");
    for (unsigned i = 0; i < others->len; i++)
        add_script(search, NULL, others->pdata[i]);
    if (search->drafts->len == before)
        try_package_scripts(search);
}

/* Adds each file that `entry` names, in strings at any depth, and that exists once the package is built. */
static void add_named_files(const Search *search, const cJSON *entry, GPtrArray *files)
{
    const char *name = cJSON_GetStringValue(entry);
    if (name && g_regex_match_simple("^[\\w./][\\w./-]*\\.[cm]?js\\z", name, G_REGEX_RAW, 0)) {
        g_autofree char *path = project_path(".", name), *absolute = g_build_filename(search->copy->root, path, NULL);
        if (g_file_test(absolute, G_FILE_TEST_IS_REGULAR))
            texts_add(files, "%s", path);
    }
    const cJSON *inner = NULL;
    cJSON_ArrayForEach (inner, entry)
        add_named_files(search, inner, files);
}

/* The script often lints and measures coverage too, so the runner's own part is taken where there is one. */
static char *test_command(const cJSON *manifest, const char *manager)
{
    const char *script = json_string(json_member(manifest, "scripts"), "test");
    if (!script)
        return NULL;
    g_auto(GStrv) parts = g_regex_split_simple(
        "(?:^|&& *|\\b(?:c8|nyc) )((?:vitest|jest|mocha|ava|uvu|node --test)(?: [\\w./*=\"'-]+)*) *(?=$|&&)", script,
        G_REGEX_RAW, 0);
    g_autofree char *runner = parts[0] && parts[1] ? template_fill(parts[1], " --coverage", "", NULL) : NULL;
    return runner ? g_strconcat("CI=1 PATH=\"node_modules/.bin:$PATH\" ", runner, NULL)
                  : g_strconcat("CI=1 ", manager, " --silent run test", NULL);
}

void find_node_stand_ins(Search *search)
{
    static const char *const entries[] = { "main", "module", "exports", "bin" };
    g_autoptr(cJSON) manifest = read_manifest(search->project, ".");
    g_autofree char *build = node_build(search->project, ".", true), *manager = package_manager(search->project, ".");
    Recipe recipe = { &node_toolchain, ".", build };
    if (!manifest || !search_build(search, &recipe, "the package"))
        return;
    /* The size of a source would count its comments. */
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(entries) && has_script(search->project, ".", "build"); i++)
        add_named_files(search, json_member(manifest, entries[i]), files);
    stand_in_sizes(search, &recipe, files);
    g_autoptr(GPtrArray) programs = g_ptr_array_new_with_free_func(g_free);
    add_named_files(search, json_member(manifest, "bin"), programs);
    g_autofree char *program = programs->len > 0 ? g_strconcat("node ", programs->pdata[0], NULL) : NULL;
    if (program)
        stand_in_start_up(search, &recipe, program);
    g_autofree char *tests = test_command(manifest, manager);
    if (tests)
        stand_in_tests(search, &recipe, tests);
}
