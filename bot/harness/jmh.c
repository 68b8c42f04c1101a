/* JMH, under Maven or Gradle. It selects whole methods. */
#include "assets/suite_jmh_yml.h"
#include "bot/harness/filters.h"
#include "bot/harness/search.h"
#include "bot/harness/template.h"

static const struct {
    const char *manifest, *mark, *build, *jar;
    SuiteKind kind;
} tools[] = {
    { "pom\\.xml$",
      "\\borg\\.openjdk\\.jmh\\b",
      "mvn --batch-mode --quiet -DskipTests package",
      "target/benchmarks.jar",
      { "JMH", .toolchain = &maven_toolchain } },
    { "build\\.gradle(\\.kts)?$",
      "\\bme\\.champeau\\.(gradle\\.)?jmh\\b",
      "./gradlew --no-daemon jmhJar",
      "build/libs/*-jmh.jar",
      { "JMH", .toolchain = &gradle_toolchain } },
};

static void find(Search *search)
{
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++) {
        g_autoptr(GPtrArray) manifests = project_find(search->project, tools[i].manifest, tools[i].mark);
        for (unsigned j = 0; j < manifests->len; j++) {
            /* A parent only names the version for its modules. */
            if (project_file_matches(search->project, manifests->pdata[j], "<packaging>pom<|\\bjmh\\b.*\\bapply false"))
                continue;
            g_autofree char *folder = g_path_get_dirname(manifests->pdata[j]),
                            *jar = project_path(folder, tools[i].jar);
            search_add_suite(search, &tools[i].kind, g_str_equal(folder, ".") ? "jmh" : folder, ".",
                             template_fill(asset_suite_jmh_yml, "@BUILD@", tools[i].build, "@JAR@", jar, NULL));
        }
    }
}

const Harness jmh_harness = { "jmh", filter_of_names, .find = find, .profiling.runtime = RUNTIME_OTHER };
