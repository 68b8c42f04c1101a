#include "bot/discover/build_systems.h"

#include "bot/log.h"
#include "report/util/text.h"

static void note_unbuilt_benchmarks(Search *search)
{
    enum { MOST_NOTES = 3 };
    g_autoptr(GPtrArray) sources = project_find(search->project, "(?i)bench.*\\.(c|cc|cpp|cxx)$", "\\bmain\\s*\\(");
    for (unsigned i = 0; i < MIN(sources->len, MOST_NOTES); i++)
        texts_add(search->left_out, "%s: no target is known to build it; give it a suite with its own 'build'",
                  (const char *)sources->pdata[i]);
}

void build_systems_ask(Search *search)
{
    static const Finder languages[] = { find_go_suites,  find_cargo_suites,  find_python_suites, find_node_suites,
                                        find_jvm_suites, find_dotnet_suites, find_script_suites };
    /* A project often has two of these for the same programs, or a Makefile that only calls its language's tool. */
    static const Finder last_resorts[] = { find_meson_suites, find_make_suites, find_bazel_suites, NULL };
    static const Finder stand_ins[] = { find_cargo_stand_ins, find_go_stand_ins,     find_cmake_stand_ins,
                                        find_meson_stand_ins, find_python_stand_ins, find_node_stand_ins,
                                        find_make_stand_ins,  find_bazel_stand_ins,  NULL };
    find_cmake_suites(search);
    for (size_t i = 0; i < G_N_ELEMENTS(languages); i++)
        languages[i](search);
    if (search->drafts->len == 0 && search->copy)
        search_until_found(search, last_resorts);
    if (search->drafts->len > 0 || !search->copy)
        return;
    log_info("Found no benchmark that runs, so looking for sizes, a start-up time and tests");
    if (search->left_out->len == 0)
        note_unbuilt_benchmarks(search);
    g_ptr_array_set_size(search->overlay, 0);
    search_until_found(search, stand_ins);
    search->has_stand_ins = search->drafts->len > 0;
}
