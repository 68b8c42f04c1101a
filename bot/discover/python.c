/* Python packages that use pytest-benchmark. */
#include <string.h>

#include "assets/suite_pytest_yml.h"
#include "bot/discover/search.h"
#include "report/util/text.h"

#define MANIFESTS "pyproject.toml setup.py"

static const SuiteKind kind = { "pytest-benchmark", "pytest", &python_toolchain, asset_suite_pytest_yml };

static char *install_command(const Project *project, const char *folder)
{
    g_autofree char *manifest = project_path(folder, "pyproject.toml");
    bool is_package = project_has(project, folder, "setup.py") ||
                      project_file_matches(project, manifest, "^\\[(project|build-system)\\]");
    GString *command = g_string_new("test -d .venv || python3 -m venv --system-site-packages .venv\n"
                                    "      .venv/bin/pip install --quiet pytest-benchmark");
    static const char *const lists[] = { "requirements.txt", "requirements-dev.txt", "requirements-test.txt" };
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        if (project_has(project, folder, lists[i]))
            g_string_append_printf(command, " -r %s", lists[i]);
    return g_string_free(g_string_append(command, is_package ? " -e ." : ""), false);
}

/* The `files` of that folder, as arguments to a command that runs in it. */
static char *as_arguments(const GPtrArray *files, const char *folder)
{
    GString *words = g_string_new(NULL);
    for (unsigned i = 0; i < files->len; i++)
        g_string_append_printf(words, "%s%s", i > 0 ? " " : "",
                               (const char *)files->pdata[i] + (g_str_equal(folder, ".") ? 0 : strlen(folder) + 1));
    return g_string_free(words, false);
}

/* Naming the files gets past `testpaths` and `python_files`. Takes out of them those in which pytest finds nothing. */
static void keep_collected(Search *search, const char *folder, const char *install, GPtrArray *files)
{
    g_autofree char *arguments = as_arguments(files, folder);
    g_autofree char *command =
        g_strdup_printf("{ %s; } >&2; .venv/bin/python - <\"$BENCHBOT_HOOKS/pytest-list.py\" %s", install, arguments);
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
    g_autofree char *install = install_command(project, folder);
    keep_collected(search, folder, install, files);
    if (files->len == 0)
        return;
    for (unsigned i = 0; i < files->len; i++)
        search_add_source(search, files->pdata[i]);
    /* Coverage traces every line, which would be most of what is timed. */
    g_autoptr(GPtrArray) covering = project_find(project, "(pyproject\\.toml|setup\\.cfg|(tox|pytest)\\.ini)$",
                                                 "^addopts\\b[^=]*=(.|\\n\\h)*--cov");
    g_autofree char *arguments = as_arguments(files, folder);
    search_add_suite(search, &kind, folder, folder, "@INSTALL@", install, "@FILES@", arguments, "@NO_COVERAGE@",
                     covering->len > 0 ? " -o addopts=" : "", NULL);
}

void find_python_suites(Search *search)
{
    g_autoptr(GPtrArray) files =
        project_find(search->project, "\\.py$", "\\bdef (test|bench)\\w*\\([^)]*\\bbenchmark\\b");
    g_autoptr(GPtrArray) folders = search_folders(search, files, MANIFESTS, false);
    for (unsigned i = 0; i < folders->len; i++)
        find_in_package(search, folders->pdata[i], files);
}
