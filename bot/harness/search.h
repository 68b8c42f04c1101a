/* Looking for a project's benchmarks, on behalf of `init`. */
#pragma once

#include "bot/build/build.h"
#include "bot/harness/harness.h"
#include "bot/harness/project.h"
#include "bot/harness/toolchain.h"

/* How long a harness can be told to spend on each benchmark in one launch. */
typedef struct {
    double least_s, most_s;
    char *(*spell)(double each_s); /* gives a suite's @LENGTH@ */
} LaunchLength;

/* What all the suites of one harness have in common. */
typedef struct {
    const char *title;
    const Toolchain *toolchain;
    LaunchLength length; /* `spell` is NULL when it has no such setting */
    bool may_share_cpu;  /* it has CPU time, or short samples */
} SuiteKind;

/* A suite that was found. */
typedef struct {
    const SuiteKind *kind;
    char *name;
    char *folder;
    char *keys; /* its other lines of YAML, with @LENGTH@ still in them */
} Draft;

struct Search {
    const Project *project;
    const Build *copy;   /* of the project, for asking its tools; NULL when none is to be run */
    GPtrArray *drafts;   /* Draft */
    GPtrArray *overlay;  /* paths that hold nothing but benchmarks */
    GPtrArray *left_out; /* "what: why" */
    GPtrArray *keep;     /* build folders whose tool tracks all its inputs */
};

/* Looks for every harness. Both arguments must outlive the search. */
void search_run(Search *search, const Project *project, const Build *copy);
void search_clear(Search *search);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

/* The rest is for the harnesses. */

/* Takes `keys`. A name that is taken gets a number. */
void search_add_suite(Search *search, const SuiteKind *kind, const char *name, const char *folder, char *keys);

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
