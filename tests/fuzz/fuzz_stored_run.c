/* Whatever reads as a stored run must have a place in the store, read back, and make a history. */
#include <stdlib.h>

#include "bot/store/entry.h"
#include "report/render/dashboard/dashboard.h"
#include "report/render/history_listing.h"
#include "tests/fuzz/fuzz.h"

/* Each result's samples are taken as one run each, so that one file makes whole series. */
static void add_samples_as_runs(History *history, const StoredRun *run, const Result *result)
{
    for (unsigned i = 0; i < result->samples->len; i++) {
        g_autoptr(ResultSet) results = result_set_new();
        Reading reading = result_as_reading(result);
        reading.samples += i;
        reading.sample_count = 1;
        result_set_add(results, &reading, NULL);
        history_add(history, &(Record){ .name = "main",
                                        .commit = run->commit,
                                        .subject = run->subject,
                                        .time = g_date_time_to_unix(run->date),
                                        .results = results });
    }
}

static char *name_as_command(const Series *series, G_GNUC_UNUSED const Change *change)
{
    return g_strdup(series->name);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GString) text = fuzz_text(data, size);
    g_autoptr(StoredRun) run = stored_run_from_json(text->str, NULL);
    if (!run)
        return 0;
    g_autoptr(Entry) entry = entry_for_run("main", run);
    g_autoptr(Entry) listed = entry_from_path(entry->path);
    g_autoptr(StoredRun) again = stored_run_from_json(entry->json, NULL);
    if (!listed || !g_str_equal(listed->stamp, entry->stamp) || !again)
        abort();

    g_autoptr(History) history = history_new();
    for (unsigned i = 0; i < run->suites->len; i++) {
        const GPtrArray *results = ((const StoredSuite *)run->suites->pdata[i])->results->results;
        for (unsigned j = 0; j < results->len; j++)
            add_samples_as_runs(history, run, results->pdata[j]);
    }
    g_autoptr(CommitGraph) graph = commit_graph_new();
    history_analyse(history, graph, NULL);
    g_free(history_to_text(history, name_as_command));
    g_free(history_to_json(history, name_as_command));
    g_free(dashboard_data(history, NULL, name_as_command));
    return 0;
}
