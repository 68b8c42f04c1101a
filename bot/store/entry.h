/* Where a run is kept: runs/NAME/YEAR-MONTH/STAMP-COMMIT-KIND-DIGEST.json.
 *
 * No two runs share a path, so writers never conflict. The path also says enough about a run to choose among thousands
 * without opening them; there is no index to go stale. */
#pragma once

#include "bot/store/stored_run.h"

#define RUNS_FOLDER "runs"

enum { ENTRY_COMMIT_DIGITS = 12 };

typedef struct {
    char *path;
    char *name;
    char stamp[sizeof "20260131T235959.999999Z"]; /* sorts by time; empty when the path does not follow the pattern */
    char commit[ENTRY_COMMIT_DIGITS + 1];         /* its first digits, or "none" */
    char kind[9];    /* the same for runs of the same suites and methods on the same platform and kind of machine */
    char digest[17]; /* of all but the date */

    char *json; /* of a run that is yet to be stored */
    bool damaged;
    StoredRun *run; /* NULL until it is loaded */
} Entry;

/* Refuses a name that no folder could have. */
bool entry_check_name(const char *name, GError **error);

/* The folder of the runs of that name; of all runs for NULL. */
char *entry_folder(const char *name);

/* NULL when `path` is not a JSON file in the folder of a name. */
Entry *entry_from_path(const char *path);

/* Where to keep `run`, with its JSON. */
Entry *entry_for_run(const char *name, const StoredRun *run);

/* Sets the stamp, commit and kind from the run itself, which is right where its path disagrees. */
void entry_describe(Entry *entry, const StoredRun *run);

void entry_free(void *pointer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Entry, entry_free)

/* For g_ptr_array_sort: oldest first. */
int entry_compare(const void *a, const void *b);
