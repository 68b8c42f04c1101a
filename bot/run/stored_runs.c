#include "bot/run/stored_runs.h"

#include "bot/log.h"
#include "bot/store/baseline.h"
#include "report/util/text.h"

bool stored_runs_open(StoredRuns *stored, const RunRequest *request, GError **error)
{
    *stored = (StoredRuns){ request, .baselines = g_ptr_array_new_with_free_func((GDestroyNotify)baseline_free) };
    if (!request->save && !request->baselines)
        return !request->store.push || input_error(error, "--push sends what --save stores; give --save NAME too");
    if ((request->save && !entry_check_name(request->save, error)) ||
        !(stored->store = store_open(&request->store, error)))
        return false;

    const Sources *sources = &request->sources;
    for (char **name = request->baselines; name && *name; name++) {
        BaselineQuery query = {
            .name = *name,
            .platform = request->context.platform,
            .commit = request->merge_base ? request->merge_base
                      : sources->base     ? sources->base
                                          : sources->head,
            .several_suites = request->config->had_several_suites,
        };
        Baseline *baseline = baseline_open(stored->store, &query, error);
        if (!baseline)
            return false;
        g_ptr_array_add(stored->baselines, baseline);
    }
    return true;
}

void stored_runs_clear(StoredRuns *stored)
{
    g_clear_pointer(&stored->baselines, g_ptr_array_unref);
    store_free(stored->store);
}

bool stored_runs_record(const StoredRuns *stored, Measurements *all, GError **error)
{
    for (unsigned i = 0; i < stored->baselines->len; i++)
        if (!baseline_record(stored->baselines->pdata[i],
                             i == 0 && (!stored->request->sources.base || stored->request->confirm) ? AS_BASE
                                                                                                    : AS_COLUMN,
                             all, error))
            return false;
    return true;
}

static void add_suite(StoredRun *run, const SuiteMeasurements *measured)
{
    const SuiteDetails *details = measured->details;
    if (details->head.error || details->rounds == 0)
        return;
    StoredSuite *suite = stored_run_add_suite(run, details->name, suite_head_results(measured));
    suite->command = g_strdup(details->command);
    suite->method = g_strdup(details->method);
    for (unsigned i = 0; i < details->env->len; i++)
        strv_append(&suite->env, details->env->pdata[i]);
}

/* Those suites that ran on this kind of machine. */
static StoredRun *run_on(const char *machine, const RunRequest *request, const Build *head, const Measurements *all)
{
    StoredRun *run = stored_run_new();
    stored_run_set_commit(run, request->sources.head);
    run->dirty = head->is_dirty;
    run->platform = g_strdup(all->context.platform);
    run->machine = g_strdup(machine);
    run->filter = g_strdup(request->config->filter_text);
    for (unsigned i = 0; i < all->suites->len; i++) {
        const SuiteMeasurements *measured = all->suites->pdata[i];
        if (g_str_equal(measured->details->machine, machine))
            add_suite(run, measured);
    }
    return run;
}

bool stored_runs_save(const StoredRuns *stored, const Build *head, const Measurements *all, GError **error)
{
    const RunRequest *request = stored->request;
    if (!request->save || !head || all->cancelled)
        return true;

    g_autoptr(GHashTable) machines = g_hash_table_new(g_str_hash, g_str_equal);
    bool saved = true, has_any = false;
    for (unsigned i = 0; i < all->suites->len && saved; i++) {
        char *machine = ((const SuiteMeasurements *)all->suites->pdata[i])->details->machine;
        g_autoptr(StoredRun) run = g_hash_table_add(machines, machine) ? run_on(machine, request, head, all) : NULL;
        if (run && run->suites->len > 0) {
            saved = store_save(stored->store, request->save, run, error);
            has_any = true;
        }
    }
    if (saved && has_any && !request->store.dry_run)
        log_info("Stored as '%s' in %s", request->save, store_place(stored->store));
    if (!request->baselines)
        log_warnings(store_warnings(stored->store));
    return saved;
}
