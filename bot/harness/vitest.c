/* vitest bench. */
#include "assets/suite_vitest_yml.h"
#include "bot/harness/filters.h"
#include "bot/harness/node.h"
#include "bot/harness/search.h"
#include "bot/harness/template.h"

/* Up to version 4, -t sees the parts of a name with only a space between them. */
static char *spell_benchmark(const char *name)
{
    g_autofree char *literal = filter_literal(name);
    return template_fill(literal, " > ", "( >)? ", NULL);
}

static char *select_benchmarks(const GPtrArray *selectors)
{
    g_autofree char *choices = filter_join(selectors, spell_benchmark, "|");
    return g_strconcat("^ ?(", choices, ")$", NULL);
}

static const SuiteKind kind = {
    "vitest", &node_toolchain, { 0.04, 0.4, tinybench_spell_length }, .may_share_cpu = true
};

static bool has_output_json(const Search *search, const char *folder, const char *install)
{
    g_autofree char *command = g_strconcat(install, " >&2; node -p \"require('vitest/package.json').version\"", NULL);
    g_autoptr(GString) version = search_ask(search, "the package manager", folder, command);
    g_autofree char *manifest = project_path(folder, "package.json");
    return version ? g_regex_match_simple("^[0-4]\\.", version->str, 0, 0)
                   : !project_file_matches(search->project, manifest, "\"vitest\":\\s*\"[~^>=]*([5-9]|\\d\\d|latest)");
}

static void find(Search *search)
{
    g_autoptr(GPtrArray) files =
        project_find(search->project, "\\.bench(mark)?\\.[cm]?[jt]sx?$", "[\"']vitest[\"']|^\\h*bench\\(");
    g_autoptr(GPtrArray) folders = search_folders(search, files, "package.json", false);
    for (unsigned i = 0; i < files->len; i++)
        search_add_source(search, files->pdata[i]);
    for (unsigned i = 0; i < folders->len; i++) {
        const char *folder = folders->pdata[i], *install = node_install_command(search->project, folder);
        const char *output = has_output_json(search, folder, install) ? "--outputJson" : "--reporter=json --outputFile";
        search_add_suite(search, &kind, g_str_equal(folder, ".") ? "vitest" : folder, folder,
                         template_fill(asset_suite_vitest_yml, "@INSTALL@", install, "@OUTPUT@", output, NULL));
    }
}

const Harness vitest_harness = { "vitest", select_benchmarks, .find = find, .profiling = TINYBENCH_PROFILING };
