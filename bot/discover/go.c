/* Go modules. Each package is a suite, since each is a program of its own. */
#include "assets/suite_go_yml.h"
#include "bot/discover/build_systems.h"
#include "bot/discover/stand_ins.h"
#include "report/util/text.h"

static const SuiteKind kind = { "Go benchmarks", "go", &go_toolchain, asset_suite_go_yml };

/* The test files that `go list` would compile, as a set of paths; NULL when it cannot tell. */
static GHashTable *list_test_files(const Search *search, const char *module)
{
    g_autoptr(GString) listing = search_ask(
        search, "go list", module,
        "go list -e -f '{{range .TestGoFiles}}{{$.Dir}}/{{.}}\n{{end}}{{range .XTestGoFiles}}{{$.Dir}}/{{.}}\n{{end}}' ./...");
    if (!listing)
        return NULL;
    GHashTable *files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(GStrv) lines = g_strsplit(listing->str, "\n", -1);
    for (char **line = lines; *line; line++)
        if (search_own_path(search, *line))
            g_hash_table_add(files, g_strdup(search_own_path(search, *line)));
    return files;
}

static void find_in_module(Search *search, const char *module, const GPtrArray *files)
{
    g_autoptr(GHashTable) compiled = list_test_files(search, module);
    g_autoptr(GPtrArray) packages = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < files->len; i++) {
        const char *file = files->pdata[i];
        g_autofree char *owner = project_folder_with(search->project, file, "go.mod", false),
                        *package = g_path_get_dirname(file);
        if (!g_str_equal(owner, module))
            continue;
        if (compiled && !g_hash_table_contains(compiled, file)) {
            texts_add(search->left_out, "%s: go list leaves it out, as it does under a build tag", file);
            continue;
        }
        texts_add(packages, "%s", package);
        /* Tests follow the code, and the head's would often not compile on the baseline. */
        if (!project_file_matches(search->project, file, "^func (Test|Example|Fuzz)"))
            texts_add(search->overlay, "%s", file);
    }
    for (unsigned i = 0; i < packages->len; i++)
        search_add_suite(search, &kind, packages->pdata[i], packages->pdata[i], "@OPTIONS@", search->options, NULL);
}

void find_go_suites(Search *search)
{
    g_autoptr(GPtrArray) files = project_find(search->project, "_test\\.go$", "^func Benchmark");
    g_autoptr(GPtrArray) modules = search_folders(search, files, "go.mod", false);
    for (unsigned i = 0; i < modules->len; i++)
        find_in_module(search, modules->pdata[i], files);
}

void find_go_stand_ins(Search *search)
{
    if (!project_owns(search->project, "go.mod"))
        return;
    g_autoptr(GPtrArray) programs =
        project_find(search->project, "(?<!_test)\\.go$", "\\A(?!(?s:.*)^//go:build ignore)(?s:.*)^package main$");
    g_autofree char *commands =
        programs->len > 0 ? g_strconcat("go build", search->options, " -o .bin/ ./...\n", NULL) : g_strdup("");
    g_autofree char *build =
        g_strconcat(commands,
                    "# Each package's tests become a program, so that compiling them is not timed.\n"
                    "for package in $(go list -f '{{.Dir}}' ./...); do (cd \"$package\" && go test -c",
                    search->options, " -o benchbot.test); done", NULL);
    stand_in_programs(search, &(Recipe){ &go_toolchain, ".", build }, "the project", ".", NULL);
}
