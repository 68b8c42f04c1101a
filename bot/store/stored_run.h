/* One stored run, and the JSON file that holds it (docs/baselines.md). */
#pragma once

#include "report/model/result.h"

enum { STORED_RUN_SCHEMA = 1 };

/* Each string may be NULL. */
typedef struct {
    char *name;
    char *command;
    char *method;       /* NULL in imported runs, and in those of release 0.1 */
    char **env;         /* "KEY=VALUE" */
    ResultSet *results; /* one sample for each launch */
} StoredSuite;

/* Everything is owned. All but `date` and `suites` may be NULL. */
typedef struct {
    GDateTime *date; /* of the measurement, in UTC */
    char *commit;
    GDateTime *commit_date;
    char *subject; /* the first line of the commit's message */
    char *commit_url;
    bool dirty; /* the working tree had uncommitted changes */
    char *platform;
    char *machine;
    char *filter; /* only the benchmarks that match it were measured */
    bool imported;
    GPtrArray *suites; /* StoredSuite */
} StoredRun;

/* Dated now. */
StoredRun *stored_run_new(void);
void stored_run_free(void *pointer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StoredRun, stored_run_free)

/* Takes over `results`. `name` may be NULL, and loses its secrets. The caller fills in the rest. */
StoredSuite *stored_run_add_suite(StoredRun *run, const char *name, ResultSet *results);

/* NULL when the run has no suite of that name, which may be NULL. */
const StoredSuite *stored_run_suite(const StoredRun *run, const char *name);

/* The same, unless its method is known to differ from `method`, which may be NULL. */
const StoredSuite *stored_run_suite_of_method(const StoredRun *run, const char *name, const char *method);

/* Takes over `date`, which may be in any time zone. */
void stored_run_set_date(StoredRun *run, GDateTime *date);

char *stored_run_to_json(const StoredRun *run);

/* A damaged file is an INPUT_ERROR; one of a later schema is a JOB_ERROR. */
StoredRun *stored_run_from_json(const char *text, GError **error);
