/* Scripts that call hyperfine, and scripts for k6. */
#include "assets/suite_hyperfine_yml.h"
#include "assets/suite_k6_yml.h"
#include "bot/discover/build_systems.h"
#include "bot/discover/node.h"
#include "report/util/text.h"

enum { MOST_SCRIPTS = 4 };

static const SuiteKind hyperfine = { "a script that calls hyperfine", .keys = asset_suite_hyperfine_yml };
static const SuiteKind k6 = { "a script for k6", .keys = asset_suite_k6_yml };

/* A script takes the program for built. */
static char *usual_build(const Search *search)
{
    static const char *const by_file[][2] = {
        { "Cargo.toml", "cargo build --release" },
        { "Makefile", "make -j\"$(nproc)\"" },
        { "go.mod", "go build -o . ./..." },
        { "CMakeLists.txt", "cmake -S . -B build -DCMAKE_BUILD_TYPE=Release\ncmake --build build" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(by_file); i++)
        if (project_owns(search->project, by_file[i][0]))
            return g_strdup(by_file[i][1]);
    return NULL;
}

static void add_hyperfine_script(Search *search, const char *file)
{
    enum { LONGEST_S = 90 };
    g_autofree char *build = usual_build(search), *name = project_stem(file);
    g_autofree char *command = g_strdup_printf(
        "PATH=\"$BENCHBOT_HOOKS:$PATH\" bash %s; test -s .benchbot-hyperfine.json; rm .benchbot-hyperfine.json", file);
    Recipe recipe = { &hyperfine_toolchain, ".", build };
    if (!search_build(search, &recipe, name))
        return;
    g_auto(ChildResult) result = search_try(search, ".", command, LONGEST_S);
    g_autofree char *reason = result.failure ? failure_with_reason(result.failure, result.tail) : NULL;
    if (reason) {
        texts_add(search->left_out, "%s: it %s", file, reason);
        return;
    }
    search_add_built(search, &hyperfine, name, &recipe, "@FILE@", file, NULL);
    search_add_source(search, file);
}

/* It must load the server that benchbot starts, and never one that the script names. */
static void add_k6_script(Search *search, const char *file)
{
    const Project *project = search->project;
    g_autofree char *text = project_read(project, file), *name = project_stem(file);
    g_auto(GStrv) parts = g_regex_split_simple("\\b__ENV\\.(\\w*URL)\\b", text, G_REGEX_RAW, 0);
    if (!parts[0] || !parts[1] ||
        project_file_matches(project, file, "^(?!.*__ENV\\.\\w*URL|\\h*(//|\\*)).*\\b(http|ws)s?://") ||
        !project_file_matches(project, "package.json", "\"start\"\\s*:")) {
        texts_add(search->left_out, "%s: k6 needs a server; give it a suite with a 'service'", file);
        return;
    }
    g_autofree char *build = node_build(project, ".", true);
    search_add_built(search, &k6, name, &(Recipe){ &k6_toolchain, ".", build }, "@VARIABLE@", parts[1], "@FILE@", file,
                     NULL);
    search_add_source(search, file);
}

void find_script_suites(Search *search)
{
    /* A script that needs root or the network is the user's to choose. */
    g_autoptr(GPtrArray) timing =
        project_find(search->project, "(?i)(bench|perf|speed).*\\.(ba)?sh$", "^\\h*hyperfine\\h");
    for (unsigned i = 0; i < MIN(timing->len, MOST_SCRIPTS) && search->copy; i++) {
        if (project_file_matches(search->project, timing->pdata[i],
                                 "\\b(sudo|curl|wget|git (clone|checkout|switch))\\b"))
            texts_add(search->left_out, "%s: it uses root, the network or other commits",
                      (const char *)timing->pdata[i]);
        else
            add_hyperfine_script(search, timing->pdata[i]);
    }
    g_autoptr(GPtrArray) loading = project_find(search->project, "\\.[jt]s$", "from [\"']k6/http[\"']");
    for (unsigned i = 0; i < MIN(loading->len, MOST_SCRIPTS); i++)
        add_k6_script(search, loading->pdata[i]);
}
