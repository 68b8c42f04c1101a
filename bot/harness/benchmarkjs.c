/* Benchmark.js. Each script that makes a suite is one. */
#include <string.h>

#include "assets/suite_benchmarkjs_yml.h"
#include "bot/harness/filters.h"
#include "bot/harness/node.h"
#include "bot/harness/search.h"
#include "bot/harness/template.h"

static char *spell_length(double each_s)
{
    return g_strdup_printf("%.1g", each_s / 2);
}

static const SuiteKind kind = { "Benchmark.js", &node_toolchain, .length = { 0.1, 0.3, spell_length } };

static void find(Search *search)
{
    g_autoptr(GPtrArray) files = project_find(search->project, "\\.[cm]?js$", "(require\\(|from )[\"']benchmark[\"']");
    for (unsigned i = 0; i < files->len; i++) {
        const char *file = files->pdata[i];
        g_autofree char *folder = project_folder_with(search->project, file, "package.json", false);
        g_autofree char *name = g_strndup(file, (size_t)(strrchr(file, '.') - file));
        search_add_suite(search, &kind, name, folder,
                         template_fill(asset_suite_benchmarkjs_yml, "@INSTALL@",
                                       node_install_command(search->project, folder), "@FILE@", file, NULL));
        search_add_source(search, file);
    }
}

const Harness benchmarkjs_harness = { "benchmarkjs", filter_of_names, .find = find,
                                      .profiling = { RUNTIME_NODE, "/benchmark/benchmark\\.js$",
                                                     .longer = { { "(?<=BENCH_S=)0\\.\\d+", "0.5" } } } };
