/* BenchmarkDotNet. It selects whole methods, by several globs. */
#include "assets/suite_dotnet_yml.h"
#include "bot/harness/filters.h"
#include "bot/harness/search.h"

/* A method's arguments follow its name. */
static char *spell_method(const char *name)
{
    return g_strconcat(name, "*", NULL);
}

static char *select_methods(const GPtrArray *selectors)
{
    return filter_join(selectors, spell_method, " ");
}

static void find(Search *search)
{
    static const SuiteKind kind = { "BenchmarkDotNet", .toolchain = &dotnet_toolchain };
    g_autoptr(GPtrArray) manifests = project_find(search->project, "\\.[cf]sproj$", "\"BenchmarkDotNet\"");
    for (unsigned i = 0; i < manifests->len; i++) {
        g_autofree char *folder = g_path_get_dirname(manifests->pdata[i]);
        search_add_suite(search, &kind, g_str_equal(folder, ".") ? "dotnet" : folder, folder,
                         g_strdup(asset_suite_dotnet_yml));
    }
}

const Harness benchmarkdotnet_harness = { "benchmarkdotnet", select_methods, .find = find,
                                          .profiling.runtime = RUNTIME_OTHER };
