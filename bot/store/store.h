/* Stored runs: on the branch benchbot-data of the repository around the current folder, or in a plain folder. */
#pragma once

#include "bot/git/libgit2.h"
#include "bot/store/entry.h"

typedef struct Store Store;

typedef struct {
    const char *folder; /* NULL: the branch */
    bool writes;        /* runs may be added or removed */
    bool push;
    bool dry_run; /* nothing is written or pushed after all */
} StoreRequest;

/* Starts the supervisor, for its temporary folder. Origin is not contacted until it is needed. */
Store *store_open(const StoreRequest *request, GError **error);
void store_free(Store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_free)

/* Records in `run` the id, date and subject of `commit`. */
void stored_run_set_commit(StoredRun *run, git_commit *commit);

/* Adds `run`, and under --push sends it to origin. A run that cannot be sent stays on the local branch. */
bool store_save(Store *store, const char *name, const StoredRun *run, GError **error);

/* Adds those of the Entries from entry_for_run that are not there yet, and counts them in *added. With `any_date`, a
 * run that differs only in its date is there already. Pushes like store_save. */
bool store_import(Store *store, const char *name, const GPtrArray *incoming, bool any_date, unsigned *added,
                  GError **error);

/* For what is no run. The first pushes like store_save. The second gives the files' texts, by their names. */
bool store_add_file(Store *store, const char *path, const char *text, const char *message, GError **error);
GPtrArray *store_read_folder(Store *store, const char *folder, GError **error);

/* Removes the files of these Entry.paths, and pushes like store_save. */
bool store_remove(Store *store, const GPtrArray *paths, GError **error);

/* The Entries of that name, or of all names for NULL, oldest first. Origin's are among them. */
GPtrArray *store_entries(Store *store, const char *name, GError **error);

/* Sets entry->run. For a damaged file it sets entry->damaged instead, adds a warning, and still succeeds. A file from a
 * newer version is an error. */
bool store_load(Store *store, Entry *entry, GError **error);

/* Calls `visit` with each sound run of store_entries in turn, loaded just for the call; only with those of `platform`,
 * unless that is NULL. */
typedef void (*RunVisitor)(Entry *entry, void *data);
bool store_visit(Store *store, const char *name, const char *platform, RunVisitor visit, void *data, GError **error);

/* A line that says that no runs of that name, which may be NULL, were found, and how to get some. */
char *store_nothing_found(const Store *store, const char *name);

/* Plain text, about damaged files and an origin out of reach. */
const GPtrArray *store_warnings(const Store *store);

/* "the branch 'benchbot-data'" or "the folder 'DIR'". */
const char *store_place(const Store *store);

/* The repository around the current folder; NULL when a folder store is used outside any. */
git_repository *store_clone(const Store *store);
