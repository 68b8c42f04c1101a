#include "bot/discover/stand_ins.h"

#include <string.h>

#include "bot/build/program.h"
#include "bot/discover/probe.h"
#include "bot/log.h"
#include "report/util/text.h"

enum { MOST_FILES = 8, MOST_TEST_PROGRAMS = 6, LONGEST_START_S = 3, LONGEST_TEST_PROGRAM_S = 10, LONGEST_TESTS_S = 60 };

#define TEST_FOLDER "^((?:[^/]+/){0,1}?(?:tests?|__tests__|spec)/)"
#define TEST_FILE                                                                                                      \
    "(?:^|/)(?:(?:unit)?tests?|check|tests?[_-][^/]+|[^/]+[_.-](?:(?:unit)?test|spec)s?)\\.(?:c|cc|cpp|cxx|go|py|[cm]?[jt]sx?)$"

static const SuiteKind sizes = {
    "files to weigh", .keys = "    sizes: # in bytes\n@FILES@    threshold: 5% # since every feature adds a little\n"
};

static const SuiteKind start_up = { "a start-up time",
                                    .keys = "    run: @RUN@\n    format: command # time the whole command\n" };

static const SuiteKind tests = {
    "tests to time",
    .keys = "    run: @RUN@\n"
            "    format: command # measure the whole command, and its peak memory\n"
            "    metric: cpu_time # tests often wait, so their CPU time decides\n",
};

void stand_in_sizes(Search *search, const Recipe *recipe, const GPtrArray *files)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    for (unsigned i = 0; i < MIN(files->len, MOST_FILES); i++)
        g_string_append_printf(lines, "      - %s\n", (const char *)files->pdata[i]);
    if (files->len > 0)
        search_add_built(search, &sizes, "sizes", recipe, "@FILES@", lines->str, NULL);
}

bool stand_in_command_start(Search *search, const Recipe *recipe, const char *command)
{
    g_auto(ChildResult) result = search_try(search, recipe->folder, command, LONGEST_START_S);
    g_autofree char *run = yaml_scalar(command);
    if (!result.failure)
        search_add_built(search, &start_up, "start-up", recipe, "@RUN@", run, NULL);
    return !result.failure;
}

bool stand_in_start_up(Search *search, const Recipe *recipe, const char *program)
{
    g_autofree char *version = g_strconcat(program, " --version", NULL), *help = g_strconcat(program, " --help", NULL);
    return stand_in_command_start(search, recipe, version) || stand_in_command_start(search, recipe, help);
}

/* Code that is taken for a test would be the head's on both sides, so only the plainest names count. */
static bool add_test_sources(Search *search)
{
    g_autoptr(GPtrArray) files = project_find(search->project, TEST_FOLDER "|" TEST_FILE, "");
    for (unsigned i = 0; i < files->len; i++) {
        const char *path = files->pdata[i];
        g_auto(GStrv) parts = g_regex_split_simple(TEST_FOLDER, path, 0, 0);
        g_auto(GStrv) endings = g_regex_split_simple("([_.](?:test|spec)\\.\\w+)$", path, 0, 0);
        if (parts[1])
            texts_add(search->overlay, "%s", parts[1]);
        else
            texts_add(search->overlay, endings[1] ? "'*%s'" : "%s", endings[1] ? endings[1] : path);
    }
    return search->overlay->len > 0;
}

void stand_in_tests(Search *search, const Recipe *recipe, const char *command)
{
    log_activity("Running the tests");
    g_auto(ChildResult) result = search_try(search, recipe->folder, command, LONGEST_TESTS_S);
    if (result.failure) {
        g_autofree char *reason = failure_with_reason(result.failure, result.tail);
        texts_add(search->left_out, "the tests: '%s' %s", command, reason);
        return;
    }
    if (!add_test_sources(search)) {
        texts_add(search->left_out,
                  "the tests: they have no files of their own, so a new one would pass for a slowdown");
        return;
    }
    g_autofree char *run = yaml_scalar(command);
    search_add_built(search, &tests, "tests", recipe, "@RUN@", run, NULL);
}

static bool is_binary(const char *path)
{
    return g_str_has_suffix(path, ".a") || g_str_has_suffix(path, ".rlib") || is_program(path);
}

/* From the recipe's folder. A shared library goes by its link, which has no version in its name. */
static GPtrArray *built_files(const Search *search, const Recipe *recipe, const char *folder)
{
    g_autofree char *command = g_strdup_printf(
        "find -H %s -regextype posix-extended -regex '.*/(\\.git|\\.benchbot|CMakeFiles|meson-private|_deps|subprojects|deps|"
        "incremental|external|[^/]*\\.runfiles|_objs|release/build)' -prune -o "
        "\\( -type f -perm -u+x ! -name '*.so.*' -o -name '*.a' -o -name '*.so' -o -name '*.rlib' \\) -print | sort",
        folder);
    g_autoptr(GString) listing = search_ask(search, NULL, recipe->folder, command);
    g_auto(GStrv) lines = g_strsplit(listing ? listing->str : "", "\n", -1);
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    for (char **line = lines; *line; line++) {
        g_autofree char *path = project_path(recipe->folder, *line);
        g_autofree char *absolute = g_build_filename(search->copy->root, path, NULL);
        if (g_regex_match_simple("^[\\w.][\\w.+/-]*\\z", *line, G_REGEX_RAW, 0) &&
            !project_owns(search->project, path) && is_binary(absolute))
            g_ptr_array_add(files, project_path(".", *line));
    }
    return files;
}

static bool is_library(const char *path)
{
    return g_regex_match_simple("\\.(a|so|rlib)$", path, G_REGEX_RAW, 0);
}

static char *as_command(const char *path)
{
    return g_strconcat(strchr(path, '/') ? "" : "./", path, NULL);
}

/* The command with which the program passes, from the first of the usual folders in which it does; else NULL. */
static char *passing_command(const Search *search, const Recipe *recipe, const char *build_folder, const char *program)
{
    g_autofree char *own = g_path_get_dirname(program),
                    *of_sources = project_path(".", project_path_within(own, build_folder));
    const char *folders[] = { of_sources, ".", own };
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *command = g_str_equal(folders[i], ".")
                                       ? as_command(program)
                                       : g_strdup_printf("(cd %s && \"$BENCHBOT_ROOT\"/%s)", folders[i], program);
        g_auto(ChildResult) result = search_try(search, recipe->folder, command, LONGEST_TEST_PROGRAM_S);
        if (!result.failure)
            return g_steal_pointer(&command);
        if (!result.exited)
            break;
    }
    return NULL;
}

/* The programs are named one by one, so a further one that a pull request adds is no slowdown. */
static void add_test_programs(Search *search, const Recipe *recipe, const char *folder, const GPtrArray *programs)
{
    g_auto(GStrv) commands = NULL;
    for (unsigned i = 0, count = 0; i < MIN(programs->len, 2 * MOST_TEST_PROGRAMS) && count < MOST_TEST_PROGRAMS; i++) {
        g_autofree char *command = passing_command(search, recipe, folder, programs->pdata[i]);
        if (!command) {
            texts_add(search->left_out, "%s: it fails or is slow when run by itself", (const char *)programs->pdata[i]);
            continue;
        }
        g_autoptr(GPtrArray) sources = project_sources_of(search->project, programs->pdata[i], "^");
        if (sources->len > 0)
            texts_add(search->overlay, "%s", (const char *)sources->pdata[0]);
        strv_append(&commands, command);
        count++;
    }
    g_autofree char *all = commands ? g_strjoinv(" &&\n", commands) : NULL;
    if (all)
        stand_in_tests(search, recipe, all);
}

static bool is_test_name(const char *name)
{
    return g_regex_match_simple("test(?:s|er|suite)?(?![a-z])|(?:^|/)check$", name, G_REGEX_CASELESS, 0);
}

/* A folder of tests also holds their tools, which do nothing without arguments. */
static int compare_named_tests_first(const void *a, const void *b)
{
    g_autofree char *x = g_path_get_basename(*(char *const *)a), *y = g_path_get_basename(*(char *const *)b);
    return is_test_name(y) - is_test_name(x);
}

static bool is_product(const Project *project, const char *name)
{
    g_autoptr(GPtrArray) aside = project_sources_of(project, name, "^(tests?|examples?)/(.*/)?");
    return aside->len == 0 && !is_test_name(name) && !is_benchmark_name(name) &&
           !g_regex_match_simple("example|sample|demo|fuzz|gmock", name, G_REGEX_CASELESS, 0);
}

/* A tool's tests give it arguments, so a program that is a test's whole command is no product. */
static bool is_whole_test(const GString *declared, const char *path)
{
    g_autofree char *escaped = g_regex_escape_string(path, -1);
    g_autofree char *pattern = g_strdup_printf("\\[\\s*\"[^\"]*/%s\"\\s*\\]", escaped);
    return declared && g_regex_match_simple(pattern, declared->str, G_REGEX_RAW, 0);
}

void stand_in_programs(Search *search, const Recipe *recipe, const char *what, const char *folder, const char *listing)
{
    if (!search_build(search, recipe, what))
        return;
    g_autoptr(GString) declared = listing ? search_ask(search, NULL, recipe->folder, listing) : NULL;
    g_autoptr(GPtrArray) files = built_files(search, recipe, folder);
    g_autoptr(GPtrArray) products = g_ptr_array_new();
    g_autoptr(GPtrArray) listed_tests = g_ptr_array_new();
    g_autoptr(GPtrArray) named_tests = g_ptr_array_new();
    for (unsigned i = 0; i < files->len; i++) {
        char *path = files->pdata[i];
        const char *name = project_path_within(path, folder);
        g_autofree char *quoted = g_strconcat("/", path, "\"", NULL);
        if (is_product(search->project, name) && !is_whole_test(declared, path))
            g_ptr_array_add(products, path);
        else if (!is_library(path) && declared && strstr(declared->str, quoted))
            g_ptr_array_add(listed_tests, path);
        else if (!is_library(path) && is_test_name(name))
            g_ptr_array_add(named_tests, path);
    }
    stand_in_sizes(search, recipe, products);
    for (unsigned i = 0; i < MIN(products->len, MOST_FILES); i++) {
        g_autofree char *program = as_command(products->pdata[i]);
        if (!is_library(program) && stand_in_start_up(search, recipe, program))
            break;
    }
    g_ptr_array_sort(named_tests, compare_named_tests_first);
    add_test_programs(search, recipe, folder, listed_tests->len > 0 ? listed_tests : named_tests);
}
