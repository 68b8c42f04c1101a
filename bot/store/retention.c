#include "bot/store/retention.h"

/* What is needed of a run to decide its fate. */
typedef struct {
    char *path;
    GDateTime *date;
    char **places; /* one for each suite: with the name and platform */
    char **series; /* one for each suite: with the name, platform, machine and method */
} Candidate;

static void candidate_clear(void *pointer)
{
    Candidate *candidate = pointer;
    g_free(candidate->path);
    g_date_time_unref(candidate->date);
    g_strfreev(candidate->places);
    g_strfreev(candidate->series);
}

static void add_candidate(Entry *entry, void *candidates)
{
    const StoredRun *run = entry->run;
    Candidate candidate = { g_strdup(entry->path), g_date_time_ref(run->date), g_new0(char *, run->suites->len + 1),
                            g_new0(char *, run->suites->len + 1) };
    for (unsigned i = 0; i < run->suites->len; i++) {
        const StoredSuite *suite = run->suites->pdata[i];
        candidate.places[i] = g_strjoin("\xff", entry->name, run->platform ? run->platform : "", suite->name, NULL);
        candidate.series[i] =
            g_strjoin("\xff", entry->name, run->platform ? run->platform : "", run->machine ? run->machine : "",
                      suite->name ? suite->name : "", suite->method, NULL);
    }
    g_array_append_val((GArray *)candidates, candidate);
}

/* A run stays while it is among the newest `keep` of any of its series, or younger than `age`. Unless its name was
 * asked for, it also stays as that name's last, which may be a release. */
static GPtrArray *choose_paths(const GArray *candidates, const Retention *retention)
{
    GPtrArray *paths = g_ptr_array_new();
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) newer_runs = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = candidates->len; i-- > 0;) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);
        bool stays = g_date_time_difference(now, candidate->date) < retention->age;
        for (char **place = candidate->places; *place; place++)
            stays |= g_hash_table_add(places, *place) && !retention->name;
        for (char **series = candidate->series; *series; series++) {
            unsigned newer = GPOINTER_TO_UINT(g_hash_table_lookup(newer_runs, *series));
            g_hash_table_insert(newer_runs, *series, GUINT_TO_POINTER(newer + 1));
            stays |= newer < retention->keep;
        }
        if (!stays)
            g_ptr_array_add(paths, candidate->path);
    }
    return paths;
}

bool store_prune(Store *store, const Retention *retention, unsigned *removed, unsigned *total, GError **error)
{
    g_autoptr(GArray) candidates = g_array_new(false, false, sizeof(Candidate));
    g_array_set_clear_func(candidates, candidate_clear);
    if (!store_visit(store, retention->name, retention->platform, add_candidate, candidates, error))
        return false;
    g_autoptr(GPtrArray) paths = choose_paths(candidates, retention);
    *removed = paths->len;
    *total = candidates->len;
    return store_remove(store, paths, error);
}
