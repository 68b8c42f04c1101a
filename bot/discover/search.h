/* Looking for a project's benchmarks, on behalf of `init`. */
#pragma once

#include "bot/build/build.h"
#include "bot/discover/project.h"
#include "bot/discover/toolchain.h"
#include "bot/harness/harness.h"

/* What all the suites of one harness have in common. */
typedef struct {
    const char *title;
    const char *harness; /* its name */
    const Toolchain *toolchain;
    const char *keys; /* a template of the suite's YAML */
} SuiteKind;

/* A suite that was found. */
typedef struct {
    const SuiteKind *kind;
    const Harness *harness;
    char *name;
    char *folder;
    char *keys; /* its other lines of YAML, with @LENGTH@ still in them */
} Draft;

typedef struct {
    const Project *project;
    const Build *copy;   /* of the project, for asking its tools; NULL when none is to be run */
    GPtrArray *drafts;   /* Draft */
    GPtrArray *overlay;  /* paths that hold nothing but benchmarks */
    GPtrArray *left_out; /* "what: why" */
    GPtrArray *keep;     /* build folders whose tool tracks all its inputs */
} Search;

/* Asks each build system. Both arguments must outlive the search. */
void search_run(Search *search, const Project *project, const Build *copy);
void search_clear(Search *search);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

/* The rest is for the build systems, each of which adds the suites that it builds. */

void find_cargo_suites(Search *search);
void find_cmake_suites(Search *search);
void find_dotnet_suites(Search *search);
void find_go_suites(Search *search);
void find_jvm_suites(Search *search);
void find_node_suites(Search *search);
void find_python_suites(Search *search);

/* The other arguments fill in the kind's keys, as for template_fill. A name of "." becomes the harness's, and one that
 * is taken gets a number. */
void search_add_suite(Search *search, const SuiteKind *kind, const char *name, const char *folder,
                      ...) G_GNUC_NULL_TERMINATED;

/* Notes a file of benchmarks, for the overlay. */
void search_add_source(Search *search, const char *path);

/* Whether a tool's word can stand in YAML and in a command as it is. If not, it is noted as left out. */
bool search_accepts_word(Search *search, const char *word);

/* The folders that hold one of the space-separated `manifests` and, below them, a file of `files`. Each comes once. */
GPtrArray *search_folders(const Search *search, const GPtrArray *files, const char *manifests, bool outermost);

/* What a shell command prints in that folder of the copy. NULL without a copy, or when it fails; `tool`, unless it is
 * NULL, is then named in a warning. */
GString *search_ask(const Search *search, const char *tool, const char *folder, const char *command);

/* The path from the project's root of an absolute one in the copy, borrowed; "." for the root, and NULL outside it. */
const char *search_own_path(const Search *search, const char *absolute);
