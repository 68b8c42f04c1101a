/* .NET projects that use BenchmarkDotNet. */
#include "assets/suite_dotnet_yml.h"
#include "bot/discover/build_systems.h"

void find_dotnet_suites(Search *search)
{
    static const SuiteKind kind = { "BenchmarkDotNet", "benchmarkdotnet", &dotnet_toolchain, asset_suite_dotnet_yml };
    g_autoptr(GPtrArray) manifests = project_find(search->project, "\\.[cf]sproj$", "\"BenchmarkDotNet\"");
    for (unsigned i = 0; i < manifests->len; i++) {
        g_autofree char *folder = g_path_get_dirname(manifests->pdata[i]);
        search_add_suite(search, &kind, g_str_equal(folder, ".") ? "dotnet" : folder, folder, NULL);
    }
}
