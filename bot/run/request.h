/* All that a comparison of two commits is asked. Options and CI events are turned into this, and go no deeper. */
#pragma once

#include "bot/config/config.h"
#include "bot/git/sources.h"
#include "bot/store/store.h"
#include "report/model/report.h"

/* Whether the first stored baseline decides even with a base, which is then measured only for suites that look changed.
 */
typedef enum {
    CONFIRM_NEVER,
    CONFIRM_BEHIND, /* only where the stored run is not of the base */
    CONFIRM_ALWAYS,
} Confirm;

/* It owns its members down to `warnings`, and borrows the rest. */
typedef struct {
    Sources sources;        /* without a base, only the head is measured */
    git_commit *merge_base; /* whose stored run is wanted when the base is not measured; may be NULL */
    Config *config;
    RunContext context;  /* its `reproduce` holds only the options, without the commits */
    GPtrArray *warnings; /* for the report, from making the request */

    char **side_env[SIDE_COUNT]; /* "KEY=VALUE", over the suites' own; each may be NULL */
    bool starts_clean;           /* nothing in the cache counts */
    unsigned seed;
    StoreRequest store;
    char **baselines; /* stored names: without a base the first decides, and all others are columns; may be NULL */
    Confirm confirm;
    const char *save; /* the name to store the head under; may be NULL */
} RunRequest;

void run_request_clear(RunRequest *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RunRequest, run_request_clear)
