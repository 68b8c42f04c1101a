#include "bot/store/candidates.h"

bool catalogue_init(Catalogue *catalogue, Store *store, const char *name, GError **error)
{
    catalogue->samples = g_ptr_array_new();
    catalogue->entries = store_entries(store, name, error);
    if (!catalogue->entries)
        return false;
    g_autoptr(GHashTable) kinds = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = catalogue->entries->len; i-- > 0;) {
        Entry *entry = catalogue->entries->pdata[i];
        if (g_hash_table_contains(kinds, entry->kind))
            continue;
        if (!store_load(store, entry, error))
            return false;
        if (entry->run && g_hash_table_add(kinds, g_strdup(entry->kind)))
            g_ptr_array_add(catalogue->samples, entry);
    }
    return true;
}

void catalogue_clear(Catalogue *catalogue)
{
    g_clear_pointer(&catalogue->samples, g_ptr_array_unref);
    g_clear_pointer(&catalogue->entries, g_ptr_array_unref);
}

bool platform_serves(const StoredRun *run, const char *platform)
{
    return !run->platform || !platform || g_str_equal(run->platform, platform);
}

/* The platform counts most. An unknown machine may at least be the wanted one. */
static int closeness(const StoredRun *run, Setting wanted)
{
    int machine = g_strcmp0(run->machine, wanted.machine) == 0 ? 2 : !run->machine;
    return (g_strcmp0(run->platform, wanted.platform) == 0 ? 3 : 0) + machine;
}

GPtrArray *catalogue_candidates(const Catalogue *catalogue, const char *suite, Setting wanted)
{
    const StoredRun *closest = NULL;
    g_autoptr(GHashTable) kinds = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < catalogue->samples->len; i++) {
        Entry *sample = catalogue->samples->pdata[i];
        const StoredRun *run = sample->run;
        if (!stored_run_suite_of_method(run, suite, wanted.method) || !platform_serves(run, wanted.platform))
            continue;
        if (!closest || closeness(run, wanted) > closeness(closest, wanted)) {
            closest = run;
            g_hash_table_remove_all(kinds);
        }
        if (g_strcmp0(run->platform, closest->platform) == 0 && g_strcmp0(run->machine, closest->machine) == 0)
            g_hash_table_add(kinds, sample->kind);
    }

    GPtrArray *candidates = g_ptr_array_new();
    for (unsigned i = 0; i < catalogue->entries->len; i++) {
        Entry *entry = catalogue->entries->pdata[i];
        if (!entry->damaged && g_hash_table_contains(kinds, entry->kind))
            g_ptr_array_add(candidates, entry);
    }
    return candidates;
}
