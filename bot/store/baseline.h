/* Choosing the stored runs to compare with.
 *
 * Each suite is looked up by itself, since shards and --suite jobs store theirs apart. It gets the run stored for the
 * wanted commit, else for its nearest stored ancestor, else the latest; from this kind of machine if there is any. */
#pragma once

#include "bot/store/store.h"
#include "report/model/report.h"

/* All is borrowed, and must outlive the baseline. All but the name may be NULL. */
typedef struct {
    const char *name;
    const char *platform;
    const char *machine;      /* NULL: that of the latest run */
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

/* The kind of machine that is preferred: the query's, else the latest run's. May be NULL. */
const char *baseline_machine(const Baseline *baseline);

/* The suite's recent ResultSets from one kind of machine, oldest first, ending with the baseline; empty when there is
 * none. When no suite has that name, an imported one that shares benchmarks with `head` stands in, or any that does if
 * `suite` is NULL. `head` may be NULL. The baseline owns the array. */
const GPtrArray *baseline_history(Baseline *baseline, const char *suite, const ResultSet *head, GError **error);

/* To be called after the last baseline_history. Fills the blank `revision` with which run was used and its age, and
 * warns in `report` of other machines and damaged files. */
void baseline_describe(const Baseline *baseline, Report *report, Revision *revision);
