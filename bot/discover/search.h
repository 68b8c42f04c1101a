/* What `init` has found in a project so far, and the means by which each build system looks for more. */
#pragma once

#include "bot/build/build.h"
#include "bot/discover/project.h"
#include "bot/discover/toolchain.h"
#include "bot/harness/harness.h"
#include "bot/process/child.h"

/* What all the suites of one harness have in common. */
typedef struct {
    const char *title;
    const char *harness; /* its name */
    const Toolchain *toolchain;
    const char *keys; /* a template of the suite's YAML */
} SuiteKind;

/* How to build something whose kind is not known until it has been run. All is borrowed. */
typedef struct {
    const Toolchain *toolchain;
    const char *folder;
    const char *build; /* lines of shell; NULL when there is nothing to build */
} Recipe;

/* A suite that was found. */
typedef struct {
    const Toolchain *toolchain;
    const Harness *harness; /* NULL when its launches cannot be tuned */
    char *name;
    char *folder;
    char *build; /* from its recipe; else NULL, and any build is among its keys */
    char *keys;  /* its other lines of YAML, with @LENGTH@ still in them */
} Draft;

typedef struct {
    const Project *project;
    const Build *copy;   /* of the project, for asking its tools; NULL when none is to be run */
    char *options;       /* the user's for the build system, as shell words that each follow a space */
    GPtrArray *drafts;   /* Draft */
    GPtrArray *overlay;  /* paths that hold nothing but benchmarks or tests */
    GPtrArray *left_out; /* "what: why" */
    GPtrArray *keep;     /* build folders whose tool tracks all its inputs */
    bool has_stand_ins;  /* no benchmark was found, so the drafts measure other things */
} Search;

/* `project` and `copy` must outlive the search. `options` may be NULL. */
void search_init(Search *search, const Project *project, const Build *copy, char **options);
void search_clear(Search *search);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

typedef void (*Finder)(Search *search);

/* Calls each of the NULL-terminated `finders` in turn, until one adds a suite. */
void search_until_found(Search *search, const Finder *finders);

/* The other arguments fill in the kind's keys, as for template_fill. A name of "." becomes the harness's, and one that
 * is taken gets a number. */
void search_add_suite(Search *search, const SuiteKind *kind, const char *name, const char *folder,
                      ...) G_GNUC_NULL_TERMINATED;

/* The same for what a recipe builds. `kind` needs no toolchain, and no harness. */
void search_add_built(Search *search, const SuiteKind *kind, const char *name, const Recipe *recipe,
                      ...) G_GNUC_NULL_TERMINATED;

/* Notes a file of benchmarks, for the overlay. */
void search_add_source(Search *search, const char *path);

/* Whether a tool's word can stand in YAML and in a command as it is. If not, it is noted as left out. */
bool search_accepts_word(Search *search, const char *word);

/* The folders that hold one of the space-separated `manifests` and, below them, a file of `files`. Each comes once. */
GPtrArray *search_folders(const Search *search, const GPtrArray *files, const char *manifests, bool outermost);

/* Runs a shell command in that folder of the copy, which must exist. */
ChildResult search_try(const Search *search, const char *folder, const char *command, double timeout_s);

/* What such a command prints. NULL without a copy, or when it fails; `tool`, unless it is NULL, is then named in a
 * warning. */
GString *search_ask(const Search *search, const char *tool, const char *folder, const char *command);

/* Runs the recipe's build in the copy. When that fails, `what` is noted as left out. False without a copy. */
bool search_build(Search *search, const Recipe *recipe, const char *what);

/* The path from the project's root of an absolute one in the copy, borrowed; "." for the root, and NULL outside it. */
const char *search_own_path(const Search *search, const char *absolute);

/* `failure`, with the line of `output` that seems to say why. `output` may be NULL. */
char *failure_with_reason(const char *failure, const char *output);
