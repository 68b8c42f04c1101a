#include "bot/store/store.h"

#include "bot/process/supervisor.h"
#include "bot/store/commits.h"
#include "report/util/text.h"

struct Store {
    StoreBackend *backend;
    git_repository *clone;
    char *place;

    bool dry_run, push;
    GPtrArray *warnings;
};

static bool check_request(const StoreRequest *request, GError **error)
{
    if (request->folder && request->push)
        return input_error(error,
                           "--push sends the branch '" DATA_BRANCH "', which --store replaces; drop one of them");
    if (request->folder && (!*request->folder || g_file_test(request->folder, G_FILE_TEST_IS_REGULAR)))
        return input_error(error, "--store takes a folder, not '%s'", request->folder);
    return true;
}

Store *store_open(const StoreRequest *request, GError **error)
{
    if (!check_request(request, error) || !supervisor_start(error))
        return NULL;
    g_autoptr(Store) store = g_new(Store, 1);
    *store = (Store){
        .clone = repository_open(".", request->folder ? NULL : error),

        .dry_run = request->dry_run,
        .push = request->push,
        .warnings = g_ptr_array_new_with_free_func(g_free),
    };
    if (request->folder) {
        store->place = g_strdup_printf("the folder '%s'", request->folder);
        store->backend = folder_backend_new(request->folder);
    } else if (store->clone) {
        Access access = !request->writes || store->dry_run ? ACCESS_READ : store->push ? ACCESS_PUSH : ACCESS_WRITE;
        store->place = g_strdup("the branch '" DATA_BRANCH "'");
        store->backend = branch_backend_new(store->clone, access, store->warnings, error);
    }
    return store->backend ? g_steal_pointer(&store) : NULL;
}

void store_free(Store *store)
{
    if (!store)
        return;
    if (store->backend)
        store->backend->free(store->backend);
    git_repository_free(store->clone);
    g_free(store->place);

    g_ptr_array_unref(store->warnings);
    g_free(store);
}

void stored_run_set_commit(StoredRun *run, git_commit *commit)
{
    run->commit = commit_id_text(commit);
    run->commit_date = g_date_time_new_from_unix_utc(git_commit_time(commit));
    run->subject = g_strdup(git_commit_summary(commit));
}

static bool apply(Store *store, const GArray *changes, const char *message, GError **error)
{
    return store->dry_run || ((changes->len == 0 || store->backend->change(store->backend, changes, message, error)) &&
                              (!store->push || store->backend->push(store->backend, error)));
}

static void add_change(GArray *changes, const char *path, const char *text)
{
    Change change = { path, text };
    g_array_append_val(changes, change);
}

bool store_save(Store *store, const char *name, const StoredRun *run, GError **error)
{
    g_autoptr(Entry) entry = entry_for_run(name, run);
    g_autoptr(GArray) changes = g_array_new(false, false, sizeof(Change));
    add_change(changes, entry->path, entry->json);
    g_autofree char *message = g_strdup_printf("Store a run of %s as '%s'\n", entry->commit, name);
    return entry_check_name(name, error) && apply(store, changes, message, error);
}

static char *identity_of(const Entry *entry, bool any_date)
{
    return g_strconcat(entry->digest, any_date ? "" : entry->stamp, NULL);
}

bool store_import(Store *store, const char *name, const GPtrArray *incoming, bool any_date, unsigned *added,
                  GError **error)
{
    g_autoptr(GPtrArray) entries = store_entries(store, name, error);
    if (!entries)
        return false;
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < entries->len; i++)
        g_hash_table_add(known, identity_of(entries->pdata[i], any_date));

    g_autoptr(GArray) changes = g_array_new(false, false, sizeof(Change));
    for (unsigned i = 0; i < incoming->len; i++) {
        const Entry *entry = incoming->pdata[i];
        if (g_hash_table_add(known, identity_of(entry, any_date)))
            add_change(changes, entry->path, entry->json);
    }
    *added = changes->len;
    g_autofree char *message = g_strdup_printf("Import runs as '%s'\n", name);
    return apply(store, changes, message, error);
}

bool store_add_file(Store *store, const char *path, const char *text, const char *message, GError **error)
{
    g_autoptr(GArray) changes = g_array_new(false, false, sizeof(Change));
    add_change(changes, path, text);
    return apply(store, changes, message, error);
}

GPtrArray *store_read_folder(Store *store, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    if (!store->backend->list(store->backend, folder, paths, error))
        return NULL;
    g_ptr_array_sort(paths, compare_texts);
    GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < paths->len; i++) {
        GString *text = store->backend->read(store->backend, paths->pdata[i], NULL);
        if (text)
            g_ptr_array_add(texts, g_string_free(text, false));
    }
    return texts;
}

bool store_remove(Store *store, const GPtrArray *paths, GError **error)
{
    g_autoptr(GArray) changes = g_array_new(false, false, sizeof(Change));
    for (unsigned i = 0; i < paths->len; i++)
        add_change(changes, paths->pdata[i], NULL);
    return apply(store, changes, "Prune old runs\n", error);
}

bool store_load(Store *store, Entry *entry, GError **error)
{
    if (entry->run || entry->damaged)
        return true;
    g_autoptr(GError) failure = NULL;
    g_autoptr(GString) text = store->backend->read(store->backend, entry->path, &failure);
    entry->run = text ? stored_run_from_json(text->str, &failure) : NULL;
    if (entry->run) {
        entry_describe(entry, entry->run);
        return true;
    }
    g_autofree char *path = g_utf8_make_valid(entry->path, -1);
    if (text && failure->domain == JOB_ERROR)
        return job_error(error, "cannot read '%s' in %s: %s", path, store->place, failure->message);
    g_ptr_array_add(store->warnings,
                    g_strdup_printf("skipped the damaged file '%s' in %s: %s", path, store->place, failure->message));
    entry->damaged = true;
    return true;
}

GPtrArray *store_entries(Store *store, const char *name, GError **error)
{
    if (name && !entry_check_name(name, error))
        return NULL;
    g_autofree char *folder = entry_folder(name);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    if (!store->backend->list(store->backend, folder, paths, error))
        return NULL;

    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(entry_free);
    for (unsigned i = 0; i < paths->len; i++) {
        Entry *entry = entry_from_path(paths->pdata[i]);
        if (!entry)
            continue;
        g_ptr_array_add(entries, entry);
        /* A file that someone has renamed must be opened to be placed. */
        if (!entry->stamp[0] && !store_load(store, entry, error))
            return NULL;
        g_clear_pointer(&entry->run, stored_run_free);
    }
    g_ptr_array_sort(entries, entry_compare);
    return g_steal_pointer(&entries);
}

/* One at a time: parsing ahead on other threads would take 5.9 s instead of 7.7 s for 5,000 runs, and a fifth more CPU.
 */
bool store_visit(Store *store, const char *name, const char *platform, RunVisitor visit, void *data, GError **error)
{
    g_autoptr(GPtrArray) entries = store_entries(store, name, error);
    for (unsigned i = 0; entries && i < entries->len; i++) {
        Entry *entry = entries->pdata[i];
        if (!store_load(store, entry, error))
            return false;
        if (entry->run && (!platform || g_strcmp0(entry->run->platform, platform) == 0))
            visit(entry, data);
        g_clear_pointer(&entry->run, stored_run_free);
    }
    return entries != NULL;
}

char *store_nothing_found(const Store *store, const char *name)
{
    g_autofree char *as = name ? g_strdup_printf(" as '%s'", name) : g_strdup("");
    return g_strdup_printf("No runs are stored%s in %s yet; 'benchbot run --save %s' stores one.\n", as, store->place,
                           name ? name : "main");
}

const GPtrArray *store_warnings(const Store *store)
{
    return store->warnings;
}

const char *store_place(const Store *store)
{
    return store->place;
}

git_repository *store_clone(const Store *store)
{
    return store->clone;
}
