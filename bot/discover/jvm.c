/* Maven and Gradle projects that use JMH. */
#include "assets/suite_jmh_yml.h"
#include "bot/discover/build_systems.h"

static const struct {
    const char *manifest, *mark, *build, *jar;
    SuiteKind kind;
} tools[] = {
    { "pom\\.xml$",
      "\\borg\\.openjdk\\.jmh\\b",
      "mvn --batch-mode --quiet -DskipTests package",
      "target/benchmarks.jar",
      { "JMH", "jmh", &maven_toolchain, asset_suite_jmh_yml } },
    { "build\\.gradle(\\.kts)?$",
      "\\bme\\.champeau\\.(gradle\\.)?jmh\\b",
      "./gradlew --no-daemon jmhJar",
      "build/libs/*-jmh.jar",
      { "JMH", "jmh", &gradle_toolchain, asset_suite_jmh_yml } },
};

void find_jvm_suites(Search *search)
{
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++) {
        g_autoptr(GPtrArray) manifests = project_find(search->project, tools[i].manifest, tools[i].mark);
        for (unsigned j = 0; j < manifests->len; j++) {
            /* A parent only names the version for its modules. */
            if (project_file_matches(search->project, manifests->pdata[j], "<packaging>pom<|\\bjmh\\b.*\\bapply false"))
                continue;
            g_autofree char *folder = g_path_get_dirname(manifests->pdata[j]),
                            *jar = project_path(folder, tools[i].jar);
            search_add_suite(search, &tools[i].kind, folder, ".", "@BUILD@", tools[i].build, "@JAR@", jar, NULL);
        }
    }
}
