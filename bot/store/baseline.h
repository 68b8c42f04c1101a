/* Choosing the stored runs to compare with.
 *
 * Each suite is looked up by itself, since shards and --suite jobs store theirs apart. It gets the run stored for the
 * wanted commit, else for its nearest stored ancestor, else the latest; from this kind of machine if there is any. Runs
 * of another method never serve, and those of another kind of machine never decide on a speed that was just measured.
 */
#pragma once

#include "bot/store/store.h"
#include "report/compare/measurements.h"

/* All is borrowed, and must outlive the baseline. All but the name may be NULL. */
typedef struct {
    const char *name;
    const char *platform;
    const char *machine;      /* for suites that were not measured here; NULL: that of the latest run */
    const git_commit *commit; /* the merge base; NULL: the latest run */
    bool several_suites;      /* an imported run may then hold other suites' benchmarks, which are left out */
} BaselineQuery;

typedef struct Baseline Baseline;

/* That nothing is stored under the name is no error. The store must outlive the baseline. */
Baseline *baseline_open(Store *store, const BaselineQuery *query, GError **error);
void baseline_free(Baseline *baseline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Baseline, baseline_free)

/* Whether it has nothing but imported runs. */
bool baseline_is_imported(const Baseline *baseline);

/* The names of the suites that were measured, else of the imported ones, which may be NULL. Empty when there is no
 * baseline yet. */
const GPtrArray *baseline_suites(const Baseline *baseline);
bool baseline_has_suite(const Baseline *baseline, const char *name);

bool baseline_has_commit(const Baseline *baseline, const git_commit *commit);

/* The kind of machine that is preferred: the query's, else the latest run's. May be NULL. */
const char *baseline_machine(const Baseline *baseline);

typedef enum { AS_HEAD, AS_BASE, AS_COLUMN } BaselineRole;

/* Adds its runs to every suite of `all`, and says there which run was used. The head must come first. For a suite whose
 * name is not stored, an imported one that shares benchmarks with the head stands in, or any that does if the suite has
 * no name. `all` borrows from the baseline. */
bool baseline_record(Baseline *baseline, BaselineRole role, Measurements *all, GError **error);
