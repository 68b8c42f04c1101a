/* Python packages: pytest-benchmark, pytest-codspeed, asv, and scripts that are named like benchmarks. */
#include <string.h>

#include "assets/suite_asv_yml.h"
#include "assets/suite_codspeed_yml.h"
#include "assets/suite_pytest_yml.h"
#include "bot/discover/build_systems.h"
#include "bot/discover/probe.h"
#include "bot/discover/stand_ins.h"
#include "report/util/text.h"

#define MANIFESTS "pyproject.toml setup.py"

static const SuiteKind kind = { "pytest-benchmark", "pytest", .keys = asset_suite_pytest_yml };
static const SuiteKind codspeed = { "pytest-codspeed", .keys = asset_suite_codspeed_yml };
static const SuiteKind asv = { "asv", .keys = asset_suite_asv_yml };

/* For running the file `user`, which lies below `folder` and may have a list of requirements beside it. */
static char *install_command(const Project *project, const char *folder, const char *tool, const char *user)
{
    g_autofree char *manifest = project_path(folder, "pyproject.toml");
    bool is_installable = project_has(project, folder, "setup.py") ||
                          project_file_matches(project, manifest, "^\\[(project|build-system)\\]");
    GString *command = g_string_new(NULL);
    g_string_printf(command,
                    "# Each side gets its own environment: with a shared one, both would run the same code.\n"
                    "test -d .venv || python3 -m venv --system-site-packages .venv\n"
                    ".venv/bin/pip install --quiet %s",
                    tool);
    static const char *const lists[] = { "requirements.txt", "requirements-dev.txt", "requirements-test.txt" };
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        if (project_has(project, folder, lists[i]))
            g_string_append_printf(command, " -r %s", lists[i]);
    g_autofree char *beside = g_path_get_dirname(user), *list = project_path(beside, "requirements.txt");
    if (!g_str_equal(beside, folder) && project_owns(project, list))
        g_string_append_printf(command, " -r %s", project_path_within(list, folder));
    return g_string_free(g_string_append(command, is_installable ? " -e ." : ""), false);
}

/* The `files` of that folder, as arguments to a command that runs in it. */
static char *as_arguments(const GPtrArray *files, const char *folder)
{
    GString *words = g_string_new(NULL);
    for (unsigned i = 0; i < files->len; i++)
        g_string_append_printf(words, "%s%s", i > 0 ? " " : "", project_path_within(files->pdata[i], folder));
    return g_string_free(words, false);
}

/* Coverage traces every line, workers switch the benchmarks off, and other options need plugins. So the project's
 * `addopts` are dropped, except for how it imports. */
static const char *own_options(const Project *project)
{
    static const char files[] = "(pyproject\\.toml|setup\\.cfg|(tox|pytest)\\.ini)$";
    g_autoptr(GPtrArray) adding = project_find(project, files, "^addopts\\b");
    g_autoptr(GPtrArray) importing = project_find(project, files, "--import-mode\\W+importlib");
    return importing->len > 0 ? " -o addopts=--import-mode=importlib" : adding->len > 0 ? " -o addopts=" : "";
}

/* Naming the files gets past `testpaths` and `python_files`. Takes out of them those in which pytest finds nothing. */
static void keep_collected(Search *search, const char *folder, const char *install, GPtrArray *files)
{
    g_autofree char *arguments = as_arguments(files, folder);
    g_autofree char *command =
        g_strdup_printf("{ %s; } >&2; .venv/bin/python - <\"$BENCHBOT_HOOKS/pytest-list.py\" %s%s", install, arguments,
                        own_options(search->project));
    g_autoptr(GString) listing = search_ask(search, "pytest", folder, command);
    if (!listing || !strstr(listing->str, "\nbenchmarks in "))
        return;
    for (unsigned i = files->len; i-- > 0;) {
        g_autofree char *line =
            g_strdup_printf("\nbenchmarks in %s/%s\n", search->copy->root, (const char *)files->pdata[i]);
        if (!strstr(listing->str, line))
            texts_add(search->left_out, "%s: pytest collects no benchmark from it, or cannot import it",
                      (const char *)g_ptr_array_remove_index(files, i));
    }
}

static void find_in_package(Search *search, const char *folder, const GPtrArray *candidates)
{
    const Project *project = search->project;
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    for (unsigned i = 0; i < candidates->len; i++) {
        g_autofree char *owner = project_folder_with(project, candidates->pdata[i], MANIFESTS, false);
        if (g_str_equal(owner, folder))
            g_ptr_array_add(files, candidates->pdata[i]);
    }
    g_autofree char *install = install_command(project, folder, "pytest-benchmark", files->pdata[0]);
    keep_collected(search, folder, install, files);
    if (files->len == 0)
        return;
    for (unsigned i = 0; i < files->len; i++)
        search_add_source(search, files->pdata[i]);
    g_autofree char *arguments = as_arguments(files, folder);
    search_add_built(search, &kind, folder, &(Recipe){ &python_toolchain, folder, install }, "@FILES@", arguments,
                     "@OPTIONS@", own_options(project), NULL);
}

/* pytest-benchmark runs those that take its fixture, but not those that are only marked. */
static void find_codspeed_suite(Search *search)
{
    g_autoptr(GPtrArray) files = project_find(search->project, "\\.py$", "\\bpytest\\.mark\\.benchmark\\b");
    if (files->len == 0)
        return;
    g_autofree char *install = install_command(search->project, ".", "pytest-codspeed", files->pdata[0]),
                    *arguments = as_arguments(files, ".");
    search_add_built(search, &codspeed, "pytest-codspeed", &(Recipe){ &python_toolchain, ".", install }, "@FILES@",
                     arguments, "@OPTIONS@", own_options(search->project), NULL);
    for (unsigned i = 0; i < files->len; i++)
        search_add_source(search, files->pdata[i]);
}

static char *asv_folder(const char *settings, const char *key, const char *otherwise)
{
    g_autofree char *pattern = g_strdup_printf("^\\h*\"%s\"\\s*:\\s*\"([\\w./-]+)\"", key);
    g_auto(GStrv) parts = g_regex_split_simple(pattern, settings, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
    return g_strdup(parts[0] && parts[1] ? parts[1] : otherwise);
}

static void find_asv_suite(Search *search)
{
    g_autoptr(GPtrArray) files = project_find(search->project, "(^|/)asv\\.conf\\.jsonc?$", "");
    if (files->len == 0)
        return;
    g_autofree char *settings = project_read(search->project, files->pdata[0]),
                    *folder = g_path_get_dirname(files->pdata[0]);
    g_autofree char *results = asv_folder(settings, "results_dir", "results"), *output = project_path(folder, results);
    g_autofree char *sources = asv_folder(settings, "benchmark_dir", "benchmarks"),
                    *overlay = project_path(folder, sources);
    g_autofree char *install = install_command(search->project, ".", "asv", files->pdata[0]);
    search_add_built(search, &asv, "asv", &(Recipe){ &python_toolchain, ".", install }, "@SETTINGS@", files->pdata[0],
                     "@RESULTS@", output, NULL);
    texts_add(search->overlay, "%s/", overlay);
}

static bool is_package(const Project *project)
{
    return project_owns(project, "pyproject.toml") || project_owns(project, "setup.py");
}

static void try_scripts(Search *search)
{
    enum { MOST_SCRIPTS = 3 };
    g_autoptr(GPtrArray) files =
        project_find(search->project, "^((scripts|tests?|tools)/)?bench[^/]*(/[^/_][^/]*)?\\.py$", "^if __name__ ==");
    if (files->len == 0 || !is_package(search->project))
        return;
    g_autofree char *install = install_command(search->project, ".", "pip", files->pdata[0]);
    Recipe recipe = { &python_toolchain, ".", install };
    if (!search_build(search, &recipe, "the package"))
        return;
    for (unsigned i = 0; i < MIN(files->len, MOST_SCRIPTS); i++) {
        const char *file = files->pdata[i];
        g_autofree char *name = project_stem(file), *command = g_strconcat(".venv/bin/python ", file, NULL);
        if (probe_command(search, &recipe, name, command))
            search_add_source(search, file);
    }
}

static void find_pytest_suites(Search *search)
{
    g_autoptr(GPtrArray) files =
        project_find(search->project, "\\.py$", "\\bdef (test|bench)\\w*\\([^)]*\\bbenchmark\\b");
    g_autoptr(GPtrArray) folders = search_folders(search, files, MANIFESTS, false);
    for (unsigned i = 0; i < folders->len; i++)
        find_in_package(search, folders->pdata[i], files);
}

void find_python_suites(Search *search)
{
    search_until_found(search,
                       (const Finder[]){ find_pytest_suites, find_codspeed_suite, find_asv_suite, try_scripts, NULL });
}

/* That of its first command, or else of importing it. */
static void add_start_up(Search *search, const Recipe *recipe)
{
    g_autofree char *manifest = project_read(search->project, "pyproject.toml");
    g_auto(GStrv) scripts =
        g_regex_split_simple("^\\[project\\.scripts\\]\\s+\"?([\\w-]+)", manifest, G_REGEX_MULTILINE, 0);
    g_autofree char *program = scripts[0] && scripts[1] ? g_strconcat(".venv/bin/", scripts[1], NULL) : NULL;
    g_autoptr(GPtrArray) packages =
        project_find(search->project, "^(src/)?(?!(tests?|docs?|bench\\w*|examples?)/)\\w+/__init__\\.py$", "");
    if ((program && stand_in_start_up(search, recipe, program)) || packages->len == 0)
        return;
    g_autofree char *folder = g_path_get_dirname(packages->pdata[0]), *name = g_path_get_basename(folder);
    g_autofree char *command = g_strdup_printf(".venv/bin/python -c 'import %s'", name);
    stand_in_command_start(search, recipe, command);
}

void find_python_stand_ins(Search *search)
{
    g_autofree char *install = install_command(search->project, ".", "pytest", "tests/conftest.py");
    Recipe recipe = { &python_toolchain, ".", install };
    if (!is_package(search->project) || !search_build(search, &recipe, "the package"))
        return;
    add_start_up(search, &recipe);
    g_autofree char *tests =
        g_strconcat(".venv/bin/python -m pytest -q -p no:cacheprovider", own_options(search->project), NULL);
    stand_in_tests(search, &recipe, tests);
}
