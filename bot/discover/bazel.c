/* Bazel workspaces. Each C or C++ program that is named like a benchmark is a suite. */
#include <string.h>

#include "bot/discover/build_systems.h"
#include "bot/discover/probe.h"
#include "bot/discover/stand_ins.h"

/* No server outlives a command, and what it builds goes with the checkout. */
#define BAZEL "bazel --batch --output_base=\"$PWD/.benchbot/bazel\""

enum { MOST_PROBES = 8 };

static bool has_workspace(const Project *project)
{
    return project_owns(project, "MODULE.bazel") || project_owns(project, "WORKSPACE") ||
           project_owns(project, "WORKSPACE.bazel");
}

/* The labels of the rules of these kinds. Unless it is ignored, "//..." enters the output base. */
static char **query(const Search *search, const char *kinds)
{
    g_autofree char *command = g_strdup_printf(
        "printf '\\n.benchbot\\n' >>.bazelignore; " BAZEL " query --keep_going 'kind(\"%s\", //...)' || :", kinds);
    g_autoptr(GString) labels = search_ask(search, "Bazel", ".", command);
    return g_strsplit(labels ? g_strstrip(labels->str) : "", "\n", -1);
}

static bool is_plain_label(const char *label)
{
    return g_regex_match_simple("^//[\\w./-]*:\\w[\\w.-]*\\z", label, G_REGEX_RAW, 0);
}

void find_bazel_suites(Search *search)
{
    g_auto(GStrv) labels = has_workspace(search->project) ? query(search, "cc_(binary|test)") : NULL;
    for (unsigned i = 0, probes = 0; labels && labels[i] && probes < MOST_PROBES; i++) {
        if (!is_plain_label(labels[i]) || !is_benchmark_name(labels[i]))
            continue;
        probes++;
        const char *name = strchr(labels[i], ':') + 1;
        g_autofree char *build = g_strconcat(BAZEL " build -c opt", search->options, " ", labels[i], NULL);
        g_autofree char *path = g_strdelimit(g_strdup(labels[i]), ":", '/'), *program = project_path("bazel-bin", path);
        Recipe recipe = { &bazel_toolchain, ".", build };
        if (search_build(search, &recipe, name))
            probe_program(search, &recipe, name, program);
    }
}

void find_bazel_stand_ins(Search *search)
{
    g_auto(GStrv) labels = has_workspace(search->project) ? query(search, "cc_(binary|test|library)") : NULL;
    g_autoptr(GString) build = g_string_new(BAZEL " build -c opt");
    g_string_append(build, search->options);
    for (unsigned i = 0; labels && labels[i] && i < MOST_PROBES; i++)
        if (is_plain_label(labels[i]))
            g_string_append_printf(build, " %s", labels[i]);
    if (labels && *labels)
        stand_in_programs(search, &(Recipe){ &bazel_toolchain, ".", build->str }, "the project", "bazel-bin", NULL);
}
