/* Makefiles, and the configure scripts that write them. Make's own database says which targets there are. */
#include <string.h>

#include "bot/discover/build_systems.h"
#include "bot/discover/probe.h"
#include "bot/discover/stand_ins.h"
#include "report/util/text.h"

#define MAKE "make -j\"$(nproc)\""

enum { MOST_PROBES = 6 };

typedef struct {
    Search *search;
    const Toolchain *toolchain;
    const char *folder;
    char *make;        /* the lines up to and including the call of make, to which targets can be added */
    GHashTable *rules; /* from each target to its prerequisites, with spaces between */
    GPtrArray *targets;
} Makefile;

static void makefile_clear(Makefile *makefile)
{
    g_free(makefile->make);
    g_clear_pointer(&makefile->rules, g_hash_table_unref);
    g_clear_pointer(&makefile->targets, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Makefile, makefile_clear)

/* NULL when the project needs none. Without shared libraries, libtool's programs are no scripts. */
static char *configure_lines(const Search *search)
{
    const Project *project = search->project;
    bool has_script = project_owns(project, "configure");
    if (!has_script && !project_owns(project, "configure.ac"))
        return NULL;
    bool has_libtool = project_file_matches(project, "configure.ac", "^\\h*(LT_INIT|A[CM]_PROG_LIBTOOL)");
    return g_strconcat(has_script ? "" : "autoreconf --install\n", "./configure",
                       has_libtool ? " --disable-shared" : "", search->options, "\n", NULL);
}

static void read_rules(Makefile *makefile, const char *database)
{
    g_autoptr(GRegex) rule = g_regex_new("(?<!# Not a target:\\n)^(\\w[\\w.+/-]*)::?(?![:=])([^\\n=|]*)(?:\\|.*)?$",
                                         G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(rule, database, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        char *target = g_match_info_fetch(match, 1);
        texts_add(makefile->targets, "%s", target);
        g_hash_table_insert(makefile->rules, target, g_strstrip(g_match_info_fetch(match, 2)));
    }
    g_ptr_array_sort(makefile->targets, compare_texts);
}

static bool makefile_open(Makefile *makefile, Search *search, const char *folder)
{
    g_autofree char *configure = configure_lines(search);
    const Project *project = search->project;
    if (configure ? !g_str_equal(folder, ".")
                  : !project_has(project, folder, "Makefile") && !project_has(project, folder, "GNUmakefile") &&
                        !project_has(project, folder, "makefile"))
        return false;
    *makefile = (Makefile){ search,
                            configure ? &autotools_toolchain : &c_toolchain,
                            folder,
                            configure ? g_strconcat(configure, MAKE, NULL) : g_strconcat(MAKE, search->options, NULL),
                            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                            g_ptr_array_new_with_free_func(g_free) };
    if (!search_build(search, &(Recipe){ .folder = folder, .build = configure }, "the Makefile"))
        return false;
    /* Asked about a target that cannot exist, make prints its rules and runs none. */
    g_autofree char *ask = g_strconcat("LC_ALL=C make -pqRr", configure ? "" : search->options, " : || :", NULL);
    g_autoptr(GString) database = search_ask(search, NULL, folder, ask);
    read_rules(makefile, database ? database->str : "");
    return true;
}

/* Whether making it links a program of its name, rather than running something. -o spares configuring again. */
static bool links_program(const Makefile *makefile, const char *target)
{
    g_autofree char *ask = g_strdup_printf("make -nB -o Makefile %s 2>/dev/null", target),
                    *name = g_path_get_basename(target);
    g_autofree char *escaped = g_regex_escape_string(name, -1);
    g_autofree char *output = g_strdup_printf("\\s-o\\s*(\\S*/)?%s(\\s|$)", escaped);
    g_autoptr(GString) commands = search_ask(makefile->search, NULL, makefile->folder, ask);
    return commands && g_regex_match_simple(output, commands->str, G_REGEX_RAW, 0);
}

/* The programs that a target stands for: itself, or those among its prerequisites. */
static void add_programs(const Makefile *makefile, const char *target, GPtrArray *programs)
{
    if (links_program(makefile, target)) {
        texts_add(programs, "%s", target);
        return;
    }
    g_auto(GStrv) needed = g_strsplit(g_hash_table_lookup(makefile->rules, target), " ", -1);
    for (char **each = needed; *each; each++)
        if (g_hash_table_contains(makefile->rules, *each) && links_program(makefile, *each))
            texts_add(programs, "%s", *each);
}

static char *build_of(const Makefile *makefile, const GPtrArray *targets)
{
    GString *build = g_string_new(makefile->make);
    for (unsigned i = 0; i < targets->len; i++)
        g_string_append_printf(build, " %s", (const char *)targets->pdata[i]);
    return g_string_free(build, false);
}

static void try_program(const Makefile *makefile, const char *target)
{
    g_autofree char *build = g_strconcat(makefile->make, " ", target, NULL), *program = g_strconcat("./", target, NULL);
    g_autofree char *name = g_path_get_basename(target);
    Recipe recipe = { makefile->toolchain, makefile->folder, build };
    if (search_build(makefile->search, &recipe, name))
        probe_program(makefile->search, &recipe, name, program);
}

/* Its recipe may give the programs what they need. A launch that compiled too would time the compiler. */
static void try_action(const Makefile *makefile, const char *target, const GPtrArray *programs)
{
    g_autofree char *build = build_of(makefile, programs), *command = g_strconcat("make -s ", target, NULL);
    g_autofree char *ask = g_strconcat("make -n ", target, NULL);
    Recipe recipe = { makefile->toolchain, makefile->folder, build };
    if (!search_build(makefile->search, &recipe, target))
        return;
    g_autoptr(GString) commands = search_ask(makefile->search, NULL, makefile->folder, ask);
    if (commands &&
        !g_regex_match_simple("\\s-o\\s|Nothing to be done|\\b(cargo|go|npm|pip) ", commands->str, G_REGEX_RAW, 0))
        probe_command(makefile->search, &recipe, target, command);
    else
        texts_add(makefile->search->left_out, "'make %s': it compiles as it runs, or runs nothing", target);
}

static void find_in_makefile(Search *search, const char *folder)
{
    g_auto(Makefile) makefile = { 0 };
    if (!makefile_open(&makefile, search, folder))
        return;
    g_autoptr(GHashTable) tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) actions = g_ptr_array_new();
    for (unsigned i = 0; i < makefile.targets->len && g_hash_table_size(tried) < MOST_PROBES; i++) {
        char *target = makefile.targets->pdata[i];
        if (!is_benchmark_name(target) ||
            g_regex_match_simple("\\.\\w{1,4}$|clean|install|dist|plot|doc|publish|upload|deploy", target, 0, 0))
            continue;
        g_autoptr(GPtrArray) programs = g_ptr_array_new_with_free_func(g_free);
        add_programs(&makefile, target, programs);
        for (unsigned j = 0; j < programs->len; j++)
            if (is_benchmark_name(programs->pdata[j]) && g_hash_table_add(tried, g_strdup(programs->pdata[j])))
                try_program(&makefile, programs->pdata[j]);
        if (!g_hash_table_contains(tried, target) && g_regex_match_simple("^(run[_-]?)?[a-z]+\\z", target, 0, 0))
            g_ptr_array_add(actions, target);
    }
    for (unsigned i = 0; i < actions->len && search->drafts->len == 0; i++) {
        g_autoptr(GPtrArray) programs = g_ptr_array_new_with_free_func(g_free);
        add_programs(&makefile, actions->pdata[i], programs);
        try_action(&makefile, actions->pdata[i], programs);
    }
}

void find_make_suites(Search *search)
{
    find_in_makefile(search, ".");
    g_autoptr(GPtrArray) others = project_find(search->project, "^([^/]+/)?(bench\\w*|perf)/Makefile$", "");
    for (unsigned i = 0; i < others->len && search->drafts->len == 0; i++) {
        g_autofree char *folder = g_path_get_dirname(others->pdata[i]);
        find_in_makefile(search, folder);
    }
}

void find_make_stand_ins(Search *search)
{
    static const char *const test_targets[] = { "test", "tests", "check" };
    g_auto(Makefile) makefile = { 0 };
    if (!makefile_open(&makefile, search, "."))
        return;
    g_autoptr(GPtrArray) programs = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(test_targets); i++)
        if (g_hash_table_contains(makefile.rules, test_targets[i]))
            add_programs(&makefile, test_targets[i], programs);
    /* Automake builds its tests only for `check`, which runs none when TESTS is empty. */
    bool has_automake = g_hash_table_contains(makefile.rules, "check-am");
    g_autoptr(GString) build = g_string_new(makefile.make);
    g_string_append(build, has_automake ? " check TESTS=" : "");
    for (unsigned i = 0; i < programs->len && !has_automake; i++)
        g_string_append_printf(build, "%s %s", i == 0 ? "\n" MAKE : "", (const char *)programs->pdata[i]);
    g_string_append(build, programs->len > 0 && makefile.toolchain == &c_toolchain ? search->options : "");
    stand_in_programs(search, &(Recipe){ makefile.toolchain, ".", build->str }, "the project", ".", NULL);
}
