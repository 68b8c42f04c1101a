/* One commit, checked out and built. It knows nothing of sides. */
#pragma once

#include "bot/build/cache.h"
#include "bot/build/kept_build.h"
#include "bot/git/checkout.h"
#include "bot/process/file_trace.h"

typedef struct {
    char *error;  /* "the build exited with status 2" */
    char *output; /* its last lines */
} BuildFailure;

typedef struct {
    const char *title; /* for the log, such as "the baseline" */
    char *commit;
    char *root;      /* where it is built and launched; in a cache, it is checked out elsewhere until build_make */
    char **env;      /* borrowed: further variables for its commands; may be NULL */
    bool is_dirty;   /* it has uncommitted changes */
    bool is_aligned; /* its commands find compilers that align every function; see aligned.h */
    gint64 start_us; /* files that changed from its checkout to the end of its build have times between these */
    gint64 end_us;
    double cpu_ns, peak_bytes; /* of its commands */
    Checkout *checkout;
    GHashTable *failures; /* from each Suite that cannot run to its BuildFailure */

    const Cache *cache; /* borrowed; NULL when it is built in the temporary folder */
    BuildInputs inputs; /* these two are set by build_make, and only in a cache */
    KeptBuild *kept;
} Build;

/* Prepares the folder `name` for `commit`: in `cache`, or in the temporary folder when that is NULL. `title` and
 * `cache` must outlive the build. */
Build *build_new(const Sources *sources, const git_commit *commit, bool from_working_tree, const Cache *cache,
                 const char *name, const char *title, GError **error);
void build_free(Build *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Build, build_free)

/* Gives it its files. What is missing from them becomes sentences in `warnings`. */
bool build_finish_checkout(Build *build, GPtrArray *warnings, GError **error);

/* Runs the shared build command and then that of each `wanted` Suite, but none for those that failed in `partner`,
 * which may be NULL: they could not be compared anyway. It runs none at all when the cache has that very build. To be
 * called once. */
void build_make(Build *build, const Config *config, const GPtrArray *wanted, const Build *partner);

/* Keeps the suite from running, unless something does already. */
void build_fail(Build *build, const Suite *suite, const char *error, const char *output);

/* NULL when the suite was built, or left out. */
const BuildFailure *build_failure(const Build *build, const Suite *suite);

/* A file outside the checkout that the launch of `trace` needed, and that was written while this build or `partner`,
 * which may be NULL, was made. It is borrowed from the trace. NULL when there is none. */
const char *build_find_outside_product(const Build *build, const Build *partner, const FileTrace *trace);

/* A later run may take the tree for the whole build only if its launches are seen to need nothing else that the build
 * made. `trace` is of a first launch, or NULL when that could not be watched. */
void build_note_launch(const Build *build, const Build *partner, const FileTrace *trace);
