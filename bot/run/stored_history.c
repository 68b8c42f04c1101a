#include "bot/run/stored_history.h"

#include "bot/config/matrix.h"
#include "bot/git/graph.h"
#include "bot/log.h"
#include "bot/run/result_files.h"
#include "bot/store/stored_checks.h"

typedef struct {
    History *history;
    const Config *config; /* may be NULL */
} Loading;

static void add_run(Entry *entry, void *data)
{
    const Loading *loading = data;
    const StoredRun *run = entry->run;
    Record record = {
        .name = entry->name,
        .platform = run->platform,
        .machine = run->machine,
        .commit = run->commit,
        .subject = run->subject,
        .url = run->commit_url,
        .time = g_date_time_to_unix(run->commit_date ? run->commit_date : run->date),
        .dirty = run->dirty,
        .is_filtered = run->filter != NULL,
        .rules = loading->config ? loading->config->rules : NULL,
    };
    for (unsigned i = 0; i < run->suites->len; i++) {
        const StoredSuite *stored = run->suites->pdata[i];
        const Suite *suite =
            loading->config && stored->name ? config_find_suite(loading->config, stored->name, NULL) : NULL;
        if (suite) {
            Policy policy = config_policy(loading->config, suite);
            policy_apply(&policy, stored->results);
        }
        record.suite = stored->name;
        record.method = stored->method;
        record.results = stored->results;
        history_add(loading->history, &record);
    }
}

History *stored_history_load(Store *store, const char *name, const char *platform, GError **error)
{
    g_autofree char *path = config_find_nearest();
    g_autoptr(GError) mistake = NULL;
    g_autoptr(Config) config = path ? config_load(path, &mistake) : NULL;
    if (mistake)
        log_warning("the history goes without the configuration: %s", mistake->message);

    if (config)
        config_expand_matrices(config);

    g_autoptr(History) history = history_new();
    g_autoptr(GPtrArray) checks = stored_checks_load(store, error);
    if (!checks || !store_visit(store, name, platform, add_run, &(Loading){ history, config }, error))
        return NULL;
    g_autoptr(GPtrArray) commits = history_commits(history);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (unsigned i = 0; i < history->timelines->len; i++)
        g_ptr_array_add(names, ((Timeline *)history->timelines->pdata[i])->name);
    g_autoptr(CommitGraph) graph = graph_read(store_clone(store), commits, names);
    history_analyse(history, graph, checks);
    /* The analysis may have dropped some. */
    g_ptr_array_unref(commits);
    commits = history_commits(history);
    unsigned unknown = 0;
    for (unsigned i = 0; i < commits->len; i++)
        unknown += commit_graph_find(graph, commits->pdata[i]) == NULL;
    if (unknown > 0 && commits->len > 1)
        log_warning("%u of the %u stored commits cannot be found here, so their runs are in the order of their dates; "
                    "run this in a clone that has fetched them",
                    unknown, commits->len);
    return g_steal_pointer(&history);
}
