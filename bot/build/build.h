/* One commit, checked out and built. It knows nothing of sides. */
#pragma once

#include "bot/config/config.h"
#include "bot/git/checkout.h"

typedef struct {
    char *error;  /* "the build exited with status 2" */
    char *output; /* its last lines */
} BuildFailure;

typedef struct {
    const char *title; /* for the log, such as "the baseline" */
    char *commit;
    char *root;
    bool is_dirty;   /* it has uncommitted changes */
    gint64 start_us; /* when its checkout began, by g_get_real_time */
    bool is_aligned; /* its commands find compilers that align every function; see aligned.h */
    Checkout *checkout;
    GHashTable *failures; /* from each Suite that cannot run to its BuildFailure */
} Build;

/* Starts checking out `commit` into the temporary folder `folder`. `title` must outlive the build. */
Build *build_new(const Sources *sources, const git_commit *commit, bool from_working_tree, const char *folder,
                 const char *title, GError **error);
void build_free(Build *build);

/* Waits for its files. What is missing from them becomes sentences in `warnings`. */
bool build_finish_checkout(Build *build, GPtrArray *warnings, GError **error);

/* Runs the shared build command and then each suite's own, but none for the suites that failed in `partner`, which may
 * be NULL: they could not be compared anyway. */
void build_make(Build *build, const Config *config, const Build *partner);

/* NULL when the suite was built, or left out. */
const BuildFailure *build_failure(const Build *build, const Suite *suite);
