/* CMake projects, asked through the file API. Each program that defines benchmarks, or is named like one, is a suite.
 */
#include "assets/suite_catch2_yml.h"
#include "bot/discover/build_systems.h"
#include "bot/discover/probe.h"
#include "bot/discover/stand_ins.h"
#include "bot/log.h"
#include "report/util/json.h"
#include "report/util/text.h"

#define BUILD ".benchbot/build"
#define REPLY BUILD "/.cmake/api/v1/reply"
#define CONFIGURE "cmake -S . -B " BUILD " -DCMAKE_BUILD_TYPE=Release"
#define COMPILE "cmake --build " BUILD " --parallel \"$(nproc)\""

#define CATCH2_BENCHMARK "\\bBENCHMARK(_ADVANCED)?\\(\\s*\""
#define GBENCH_BENCHMARK "(^|[;}])\\h*BENCHMARK(_(?!ADVANCED|MAIN)\\w+)?\\((?!\\s*\")|\\bRegisterBenchmark\\("
#define BENCHMARK_OPTION "(?:BENCH(?:MARK)?|PERF(?:ORMANCE)?)(?:S|ES|ING|_TESTS?)?"
#define TEST_OPTION "TEST(?:S|ING)?"

enum { MOST_PROBES = 8 };

static const SuiteKind catch2_kind = { "Catch2", "catch2", .keys = asset_suite_catch2_yml };

typedef struct {
    const SuiteKind *kind;
    const Toolchain *toolchain;
    const char *mark;      /* matches the text of a source or CMake file of a project that uses it */
    const char *benchmark; /* matches the text of a source that defines a benchmark */
} CmakeHarness;

static const CmakeHarness cmake_harnesses[] = {
    { &gbench_kind, &gbench_toolchain,
      "^\\h*#\\h*include\\h*[<\"]benchmark/benchmark\\.h|\\bbenchmark::benchmark|find_package\\(benchmark\\b",
      GBENCH_BENCHMARK },
    { &catch2_kind, &catch2_toolchain, CATCH2_BENCHMARK, CATCH2_BENCHMARK },
};

/* One top-level CMake project. */
typedef struct {
    Search *search;
    const CmakeHarness *harness; /* NULL: programs are chosen by their names, and tried */
    const char *folder;
    const char *options; /* with which it was last configured */
    unsigned probes;
} Tree;

static char *target_build(const Tree *tree, const char *target)
{
    return g_strconcat(ALIGNED_FLAGS CONFIGURE, tree->options, tree->search->options, "\n" COMPILE " --target ", target,
                       NULL);
}

static void add_suite(const Tree *tree, const char *target, const char *program)
{
    g_autofree char *build = target_build(tree, target);
    search_add_built(tree->search, tree->harness->kind, target,
                     &(Recipe){ tree->harness->toolchain, tree->folder, build }, "@PROGRAM@", program, NULL);
}

static cJSON *read_reply(const Tree *tree, const char *name)
{
    g_autofree char *path = g_build_filename(tree->search->copy->root, tree->folder, REPLY, name, NULL);
    g_autoptr(GString) text = name ? text_read_file(path, NULL) : NULL;
    return text ? json_parse(text->str, NULL) : NULL;
}

/* Adds to `found` the project's own sources of that target that define benchmarks. */
static void find_benchmark_sources(const Tree *tree, const cJSON *target, GPtrArray *found)
{
    const cJSON *source = NULL;
    cJSON_ArrayForEach (source, json_member(target, "sources")) {
        const char *name = json_string(source, "path");
        g_autofree char *path = !name          ? NULL
                                : *name == '/' ? g_strdup(search_own_path(tree->search, name))
                                               : project_path(tree->folder, name);
        if (project_owns(tree->search->project, path) &&
            project_file_matches(tree->search->project, path, tree->harness->benchmark))
            texts_add(found, "%s", path);
    }
}

/* Its own sources count, and those of the object libraries that it takes in. */
static GPtrArray *benchmark_sources(const Tree *tree, const cJSON *target, const cJSON *targets)
{
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    find_benchmark_sources(tree, target, found);
    const cJSON *dependency = NULL, *entry = NULL;
    cJSON_ArrayForEach (dependency, json_member(target, "dependencies")) {
        cJSON_ArrayForEach (entry, targets) {
            if (g_strcmp0(json_string(entry, "id"), json_string(dependency, "id")) != 0)
                continue;
            g_autoptr(cJSON) library = read_reply(tree, json_string(entry, "jsonFile"));
            if (g_strcmp0(json_string(library, "type"), "OBJECT_LIBRARY") == 0)
                find_benchmark_sources(tree, library, found);
        }
    }
    return found;
}

static void probe_target(Tree *tree, const char *name, const char *program)
{
    g_autofree char *build = target_build(tree, name);
    Recipe recipe = { &cmake_toolchain, tree->folder, build };
    if (tree->probes++ < MOST_PROBES && search_build(tree->search, &recipe, name))
        probe_program(tree->search, &recipe, name, program);
}

static void add_target(Tree *tree, const cJSON *target, const cJSON *targets)
{
    Search *search = tree->search;
    const char *name = json_string(target, "name");
    const char *artifact = json_string(cJSON_GetArrayItem(json_member(target, "artifacts"), 0), "path");
    const char *source_folder = json_string(json_member(target, "paths"), "source");
    if (g_strcmp0(json_string(target, "type"), "EXECUTABLE") != 0 || !artifact || !name || !source_folder)
        return;
    g_autoptr(GPtrArray) sources = tree->harness ? benchmark_sources(tree, target, targets) : NULL;
    g_autofree char *in_tree = project_path(source_folder, "CMakeLists.txt"),
                    *list = project_path(tree->folder, in_tree);
    bool is_wanted =
        sources ? sources->len > 0
                : project_owns(search->project, list) && (is_benchmark_name(name) || is_benchmark_name(source_folder));
    const char *own = *artifact == '/' ? search_own_path(search, artifact) : artifact;
    if (!is_wanted || !search_accepts_word(search, name) || !search_accepts_word(search, own))
        return;
    g_autofree char *program = g_strconcat(own == artifact ? BUILD "/" : "\"$BENCHBOT_ROOT\"/", own, NULL);
    if (!sources) {
        probe_target(tree, name, program);
        return;
    }
    add_suite(tree, name, program);
    for (unsigned i = 0; i < sources->len; i++)
        search_add_source(search, sources->pdata[i]);
}

/* Configures from scratch, as a run will. Returns whether that gave any suite. */
static bool try_options(Tree *tree, const char *options)
{
    tree->options = options;
    g_autofree char *command =
        g_strconcat("rm -rf " BUILD "/CMakeCache.txt " REPLY "; mkdir -p " BUILD "/.cmake/api/v1/query; : >" BUILD
                    "/.cmake/api/v1/query/codemodel-v2;" CONFIGURE,
                    options, tree->search->options, " >&2; cat " REPLY "/codemodel-v2-*.json", NULL);
    g_autoptr(GString) reply = search_ask(tree->search, NULL, tree->folder, command);
    g_autoptr(cJSON) model = reply ? json_parse(reply->str, NULL) : NULL;
    const cJSON *targets = json_member(cJSON_GetArrayItem(json_member(model, "configurations"), 0), "targets"),
                *entry = NULL;
    unsigned before = tree->search->drafts->len;
    cJSON_ArrayForEach (entry, targets) {
        g_autoptr(cJSON) target = read_reply(tree, json_string(entry, "jsonFile"));
        add_target(tree, target, targets);
    }
    return tree->search->drafts->len > before;
}

/* " -DNAME=`to`" for each option in CMake's `listing` that is `from`, and whose name ends in `ending`. */
static char *switch_options(const GString *listing, const char *ending, const char *from, const char *to)
{
    g_autofree char *pattern =
        g_strdup_printf("^(?!BENCHMARK_|(?:\\w*_)?(?:NO|SKIP|DISABLE|SYSTEM)_)(\\w*(?:%s)):BOOL=(?:%s)$", ending, from);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GString *options = g_string_new(NULL);
    for (g_regex_match(regex, listing ? listing->str : "", 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_string_append_printf(options, " -D%s=%s", name, to);
    }
    return g_string_free(options, false);
}

/* Benchmarks are often behind their own option, or that of the tests. The tests may also need what is not here. */
static void ask_cmake(Tree *tree)
{
    log_activity("Asking CMake in '%s'", tree->folder);
    if (try_options(tree, ""))
        return;
    g_autoptr(GString) listing = search_ask(tree->search, NULL, tree->folder, "cmake -N -L " BUILD);
    g_autofree char *benchmarks = switch_options(listing, BENCHMARK_OPTION, "OFF|FALSE|NO|0", "ON");
    g_autofree char *tests_on = switch_options(listing, TEST_OPTION, "OFF|FALSE|NO|0", "ON");
    g_autofree char *tests_off = switch_options(listing, TEST_OPTION, "ON|TRUE|YES|1", "OFF");
    g_autofree char *with = g_strconcat(benchmarks, tests_on, NULL),
                    *without = g_strconcat(benchmarks, tests_off, NULL);
    if (!(*benchmarks && try_options(tree, benchmarks)) && !(*tests_on && try_options(tree, with)) && *tests_off)
        try_options(tree, without);
}

/* Only CMake knows its targets, so this is a suite to edit. */
static void add_placeholder(const Tree *tree, const char *file)
{
    log_warning(
        "cannot tell which CMake target has the benchmarks of %s; put it for 'bench' in the suite's build and run in benchbot.yml, with any -D option that it needs",
        file);
    add_suite(tree, "bench", "$(find " BUILD " -type f -name bench)");
}

static void note_unused_sources(Search *search, const CmakeHarness *harness)
{
    g_autoptr(GPtrArray) sources = project_find(search->project, "\\.(cc|cpp|cxx)$", harness->benchmark);
    for (unsigned i = 0; i < sources->len; i++) {
        bool is_used = false;
        for (unsigned j = 0; j < search->overlay->len; j++)
            is_used |= g_str_has_prefix(sources->pdata[i], search->overlay->pdata[j]);
        if (!is_used)
            texts_add(search->left_out, "%s: no CMake program is built from it here", (const char *)sources->pdata[i]);
    }
}

static void find_suites_of(Search *search, const CmakeHarness *harness)
{
    g_autoptr(GPtrArray) files =
        project_find(search->project, "CMakeLists\\.txt$|\\.(cc|cpp|cxx|h|hpp)$", harness->mark);
    g_autoptr(GPtrArray) folders = search_folders(search, files, "CMakeLists.txt", true);
    for (unsigned i = folders->len; i-- > 0;)
        if (!project_has(search->project, folders->pdata[i], "CMakeLists.txt"))
            g_ptr_array_remove_index(folders, i);
    for (unsigned i = 0; i < folders->len && search->copy; i++)
        ask_cmake(&(Tree){ search, harness, folders->pdata[i], .options = "" });
    if (search->copy && folders->len > 0)
        note_unused_sources(search, harness);
    else if (folders->len > 0)
        add_placeholder(&(Tree){ search, harness, folders->pdata[0], .options = "" }, files->pdata[0]);
}

void find_cmake_suites(Search *search)
{
    for (size_t i = 0; i < G_N_ELEMENTS(cmake_harnesses); i++)
        find_suites_of(search, &cmake_harnesses[i]);
    if (search->copy && search->drafts->len == 0 && project_has(search->project, ".", "CMakeLists.txt"))
        ask_cmake(&(Tree){ search, .folder = ".", .options = "" });
}

/* With the tests if they build, and else without all that is optional. */
void find_cmake_stand_ins(Search *search)
{
    if (!project_has(search->project, ".", "CMakeLists.txt"))
        return;
    g_autofree char *ask =
        g_strconcat("rm -rf " BUILD "; " CONFIGURE, search->options, " >&2 || :; cmake -N -L " BUILD, NULL);
    g_autoptr(GString) listing = search_ask(search, NULL, ".", ask);
    g_autofree char *tests_on = switch_options(listing, TEST_OPTION, "OFF|FALSE|NO|0", "ON");
    g_autofree char *all_off = switch_options(listing, TEST_OPTION "|" BENCHMARK_OPTION, "ON|TRUE|YES|1", "OFF");
    const char *choices[] = { tests_on, all_off };
    for (size_t i = 0; i < (g_str_equal(tests_on, all_off) ? 1 : 2) && search->drafts->len == 0; i++) {
        g_autofree char *build = g_strconcat(CONFIGURE, choices[i], search->options, "\n" COMPILE, NULL);
        g_autoptr(GString) cleaned = search_ask(search, NULL, ".", "rm -rf " BUILD);
        if (cleaned)
            stand_in_programs(search, &(Recipe){ &cmake_toolchain, ".", build },
                              i == 0 ? "the whole project" : "the project without its tests", BUILD,
                              "cd " BUILD " && ctest --show-only=json-v1");
    }
}
