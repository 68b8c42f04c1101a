/* Tinybench. Each script that runs a Bench is a suite. */
#include <string.h>

#include "assets/suite_tinybench_yml.h"
#include "bot/harness/filters.h"
#include "bot/harness/node.h"
#include "bot/harness/search.h"
#include "bot/harness/template.h"
#include "report/util/text.h"

#define IMPORT_OF "(require\\(|import\\(|from )[\"']"

static const SuiteKind kind = {
    "Tinybench", &node_toolchain, { 0.04, 0.4, tinybench_spell_length }, .may_share_cpu = true
};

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

static void add_script(Search *search, const char *file)
{
    const Project *project = search->project;
    g_autofree char *folder = project_folder_with(project, file, "package.json", false);
    g_autofree char *manifest = project_path(folder, "package.json");
    bool needs_build = project_file_matches(project, manifest, "\"build\"\\s*:\\s*\"") &&
                       !project_file_matches(project, file, IMPORT_OF "[./]*src\\b");
    g_autofree char *install =
        g_strconcat(node_install_command(project, folder), needs_build ? " && npm run build" : "", NULL);
    g_autofree char *name = g_strndup(file, (size_t)(strrchr(file, '.') - file));
    search_add_suite(search, &kind, name, folder,
                     template_fill(asset_suite_tinybench_yml, "@INSTALL@", install, "@LOADER@",
                                   loader_of(project, manifest, file), "@FILE@", file, NULL));
    search_add_source(search, file);
}

static void find(Search *search)
{
    g_autoptr(GPtrArray) files = project_find(search->project, "(?<!\\.d)\\.[cm]?[jt]s$", IMPORT_OF "tinybench[\"']");
    for (unsigned i = 0; i < files->len; i++) {
        const char *file = files->pdata[i];
        if (project_file_matches(search->project, file, "\\.run(Sync|Concurrently)?\\("))
            add_script(search, file);
        else
            texts_add(search->left_out, "%s: it imports Tinybench, but runs no benchmarks itself", file);
    }
}

const Harness tinybench_harness = { "tinybench", filter_of_names, .find = find, .profiling = TINYBENCH_PROFILING };
