/* One commit, checked out and built. It knows nothing of sides. */
#pragma once

#include "bot/build/kept_checkout.h"
#include "bot/git/checkout.h"

typedef struct {
    char *error;  /* "the build exited with status 2" */
    char *output; /* its last lines */
} BuildFailure;

typedef struct {
    const char *title; /* for the log, such as "the baseline" */
    char *commit;
    char *root;       /* where it is built and launched */
    char *fresh_root; /* where it was checked out; the same, unless it is kept */
    char **env;       /* borrowed: further variables for its commands; may be NULL */
    bool is_dirty;    /* it has uncommitted changes */
    gint64 start_us;  /* when its checkout began, by g_get_real_time */
    bool is_aligned;  /* its commands find compilers that align every function; see aligned.h */
    Checkout *checkout;
    KeptCheckout *kept;   /* may be NULL */
    bool is_damaged;      /* a command was cut short, and may have left half a file */
    GHashTable *failures; /* from each Suite that cannot run to its BuildFailure */
} Build;

/* Prepares the temporary folder `folder` for `commit`. `title` must outlive the build. */
Build *build_new(const Sources *sources, const git_commit *commit, bool from_working_tree, const char *folder,
                 const char *title, GError **error);
void build_free(Build *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Build, build_free)

/* Gives it its files. What is missing from them becomes sentences in `warnings`. */
bool build_finish_checkout(Build *build, GPtrArray *warnings, GError **error);

/* Moves the finished checkout to `kept`, which it takes. */
bool build_keep(Build *build, KeptCheckout *kept, GError **error);

/* Runs the shared build command and then each suite's own, but none for the suites that failed in `partner`, which may
 * be NULL: they could not be compared anyway. What fails among the products of earlier runs is tried again without
 * them. */
void build_make(Build *build, const Config *config, const Build *partner);

/* NULL when the suite was built, or left out. */
const BuildFailure *build_failure(const Build *build, const Suite *suite);
